"""Builds the views and reports of people (L4).

A leader knows all that the faction knows, and so does everyone unless secrets are the owner's. Otherwise a person's
report is made afresh, by allow-list: nothing of the faction's reaches it unless it is copied in here by name.
"""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import KINDS_WITH_AMOUNT, Effect
from voevoda.war.rules.model.belongings import Belongings, belongings_of
from voevoda.war.rules.model.cards import Box, Play, form_head_of
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.rulings import DisbandUnits
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.visibility.changes import SitedEnterprise
from voevoda.war.rules.visibility.own_events import own_events
from voevoda.war.rules.visibility.routes import routes_of_faction
from voevoda.war.rules.visibility.secrecy import faction_view, known_battles, shown_token
from voevoda.war.rules.visibility.view import Report, View


def person_view(game: Game, person: str) -> View:
    """Return the map as a person knows it."""
    view = faction_view(game, game.state.people[person].faction)
    if not game.knows_only_own(person):
        return view
    return _narrowed_view(game, view, belongings_of(game, person))


def _narrowed_view(game: Game, view: View, own: Belongings) -> View:
    """Return a faction's view with the secrets of nothing but these things."""
    tokens = {}
    for code, token in view.tokens.items():
        unit = game.state.units[code]
        if code in own.units:
            tokens[code] = token
        elif unit.in_the_open or unit.aboard in own.units:
            tokens[code] = shown_token(game, unit)
    counties = {}
    for code, county in view.counties.items():
        enterprises = [enterprise for enterprise in county.enterprises if (code, enterprise.id) in own.enterprises]
        counties[code] = replace(county, enterprises=tuple(enterprises))
    units = game.state.units
    items = {
        code: item
        for code, item in view.items.items()
        if item.bearer is None or item.bearer in own.units or units[item.bearer].in_the_open
    }
    return replace(view, tokens=tokens, counties=counties, items=items)


def person_report(game: Game, of_faction: Report, person: str, turn: Turn | None = None) -> Report:
    """Return what a person may know of the faction's report on a game. `turn` led to that game, if it has news."""
    if not game.knows_only_own(person):
        return replace(of_faction, person=person)
    return own_report(game, of_faction, person, turn)


def own_report(game: Game, of_faction: Report, person: str, turn: Turn | None = None) -> Report:
    """Return only what is a person's own in the faction's report, with what everyone in the faction knows."""
    own = belongings_of(game, person)
    abilities = {
        serial: replace(held, owners=tuple(code for code in held.owners if code in own.units))
        for serial, held in of_faction.abilities.items()
        if serial in own.cards or not set(held.owners).isdisjoint(own.units)
    }
    report = Report(
        faction=of_faction.faction,
        turn=of_faction.turn,
        view=_narrowed_view(game, of_faction.view, own),
        captures=of_faction.captures,
        purses={key: purse for key, purse in of_faction.purses.items() if key == person},
        technologies=of_faction.technologies,
        operation_cards={serial: key for serial, key in of_faction.operation_cards.items() if serial in own.cards},
        card_owners={serial: owner for serial, owner in of_faction.card_owners.items() if serial in own.cards},
        stances=of_faction.stances,
        pacts=of_faction.pacts,
        messages=tuple(message.text for message in game.state.messages if not message.to),
        abilities=abilities,
        spells=_spells_on(own, of_faction.spells),
        person=person,
    )
    return _with_own_news(report, of_faction, turn) if turn else report


def _with_own_news(report: Report, of_faction: Report, turn: Turn) -> Report:
    """Add what came of a person's own units, cards and enterprises in a turn."""
    own = _belongings_before(turn, report)
    units = set(own.units)
    events = tuple(_own_events(turn, report.faction, own))
    battles = tuple(known_battles(turn, report.faction, units))
    known_places = {battle.place for battle in battles}
    form = form_head_of(report.faction)
    cards = [card for card in of_faction.cards if card.head in units]
    if plays := _own_plays_on_form(turn, form, own):
        cards.insert(0, replace(turn.cards[form], actions=tuple(plays.values())))
    findings = [event.finding for event in events if isinstance(event, steps.Scouted)]
    return replace(
        report,
        routes=tuple(route for route in routes_of_faction(turn.before, events, report.faction) if route.unit in units),
        cards=tuple(cards),
        without_cards=tuple(code for code in of_faction.without_cards if code in units),
        events=events,
        battles=battles,
        lost=tuple(token for token in of_faction.lost if token.code in units),
        rulings=tuple(
            ruling for ruling in of_faction.rulings if not isinstance(ruling, DisbandUnits) and ruling.box.head in units
        ),
        verdicts=tuple(
            verdict for verdict in of_faction.verdicts if not verdict.on_battle or verdict.place in known_places
        ),
        findings=tuple(dict.fromkeys(findings)),
        felt=_spells_on(own, of_faction.felt),
        card_changes=tuple(change for change in of_faction.card_changes if change.head in units),
        lost_enterprises=tuple(_lost_enterprises(turn.before, own, report.view)),
    )


def _belongings_before(turn: Turn, report: Report) -> Belongings:
    """Return what a report's reader had as the turn began.

    The reader is found by name. An older campaign's ids are worked out afresh for each turn, so a namesake in another
    faction may have had this one.
    """
    person = turn.before.roll.owner(report.faction, report.view.people[report.person].name)
    return belongings_of(turn.before, person) if person else Belongings([], [], [], [])


def _lost_enterprises(before: Game, own: Belongings, own_view: View) -> Iterator[SitedEnterprise]:
    """Yield the enterprises that were a person's and are no longer, with no word of whether they still stand."""
    for code, key in own.enterprises:
        if all(kept.id != key for kept in own_view.counties[code].enterprises):
            enterprises = before.state.counties[code].enterprises
            yield SitedEnterprise(code, next(enterprise for enterprise in enterprises if enterprise.id == key))


def _own_plays_on_form(turn: Turn, form: str, own: Belongings) -> dict[Box, Play]:
    """Return the boxes of the faction's global form in which a person's cards are played."""
    boxes = turn.cards[form].boxes() if form in turn.cards else []
    return {box: action for box, action in boxes if isinstance(action, Play) and action.serial in own.cards}


def _own_events(turn: Turn, faction: str, own: Belongings) -> Iterator[Step]:
    """Yield a person's own steps. The faction's other units are told of only as an ally's would be."""
    units = set(own.units)
    form = form_head_of(faction)
    # The boxes are numbered afresh, since a number would tell how many other cards were played.
    own_boxes = {box: Box(form, number) for number, box in enumerate(_own_plays_on_form(turn, form, own), start=1)}
    for event in own_events(turn, faction, units):
        match event:
            case steps.BoxStep() if event.box in own_boxes:
                yield replace(event, box=own_boxes[event.box])
            case steps.Boarded() | steps.Landed():
                yield event  # one of the two units is the person's
            case steps.BoxStep() if event.box.head in units:
                yield event
            case steps.Revealed() | steps.Stopped() | steps.Disbanded() | steps.ItemDropped():
                yield event  # these are only ever of the given units
            case steps.Unpaid() if event.unit in units:
                yield event
            case steps.StoodIdle() if (event.county, event.enterprise) in own.enterprises:
                yield event
            case steps.Displaced() | steps.Weakened() | steps.Destroyed():
                yield replace(event, serials=tuple(serial for serial in event.serials if serial in own.cards))
            case steps.ItemMoved() if event.giver or event.unit:
                serials = tuple(serial for serial in event.serials if serial in own.cards)
                yield replace(event, serials=serials, at=event.at if event.unit else "")
            case steps.Lapsed() if event.serial in own.cards:
                yield event
            case steps.Razed():
                yield from _own_losses(turn.before, event, own)


def _own_losses(before: Game, razed: steps.Razed, own: Belongings) -> Iterator[steps.Razed]:
    """Yield a pillage with only the person's enterprises in it, if it destroyed any."""
    enterprises = before.state.counties[razed.county].enterprises
    if lost := [enterprise.name for enterprise in enterprises if (razed.county, enterprise.id) in own.enterprises]:
        yield replace(razed, enterprises=tuple(lost))


def _spells_on(own: Belongings, spells: Iterable[Spell]) -> tuple[Spell, ...]:
    """Return what the spells that a faction knows of do to a person's units, with no word of whose cards they are."""
    felt = []
    for spell in spells:
        touched = tuple(code for code in spell.units if code in own.units)
        if touched and not _is_fellows_secret(spell, own):
            effect = Effect(spell.effect.kind, "unit", "own", spell.effect.amount, verb=spell.effect.verb)
            felt.append(
                Spell(
                    faction="", serial="", effect=effect, units=touched, sectors=(), until=spell.until, zone=spell.zone
                )
            )
    # The faction's own come first in its report, so the order would tell which are a fellow's.
    return tuple(sorted(felt, key=msgspec.json.encode))


def _is_fellows_secret(spell: Spell, own: Belongings) -> bool:
    """Return whether a spell comes of another card of the faction's, and a stranger would not feel it (X11)."""
    effect = spell.effect
    is_felt = effect.kind in ("allow", "travel") or effect.policy == "explicit" or effect.kind in KINDS_WITH_AMOUNT
    return bool(spell.faction) and spell.serial not in own.cards and not is_felt
