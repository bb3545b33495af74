"""Does a deed: one at the counter, or one of the master's own, which knows no limits."""

from typing import NamedTuple, assert_never

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.factions import Pact, check_name, is_faction_id
from voevoda.base.language import _, by_look
from voevoda.war.rules.deeds.grants import do_grant, follow_switch
from voevoda.war.rules.deeds.purchases import serve, teach
from voevoda.war.rules.deeds.transaction import Books
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.deeds import Deed, changes_in
from voevoda.war.rules.model.facts import Enterprise, Message
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Estate, Game, OperationCard, Unit
from voevoda.war.rules.orders.standing import round_trip


class Outcome(NamedTuple):
    game: Game
    limits: dict[str, str]  # that it passes: a key, and the cause
    price: int


def attempt(game: Game, deed: Deed) -> Outcome:
    """As if every limit were overridden."""
    books = Books(game)
    if isinstance(deed, deeds.Dealing):
        serve(books, deed)
    elif isinstance(deed, deeds.WithAbilities):
        do_grant(books, deed)
    else:
        _by_hand(books, deed)
    return Outcome(books.closed(), books.limits, books.price)


def perform(game: Game, deed: Deed) -> Game:
    """Only the very limits that were overridden, with a reason, may be passed."""
    outcome = attempt(game, deed)
    if causes := [cause for key, cause in outcome.limits.items() if not (deed.reason and key in deed.waived)]:
        raise RefusalError(*causes)
    return outcome.game


def _put_unit(books: Books, unit: Unit, *, new: bool) -> None:
    kind, was = books.rules.kinds[unit.kind], books.state.units.get(unit.code)
    as_before = not new and was and (was.kind, was.strength, was.faction) == (unit.kind, unit.strength, unit.faction)
    is_free = as_before or books.state.factions[books.faction(unit.faction)].wild
    if unit.strength < 0 or not (is_free or kind.weakest <= unit.strength <= kind.strongest):
        cause = _(
            "{unit}: its kind has a strength from {least} to {most}.",
            unit=unit.code,
            least=kind.weakest,
            most=kind.strongest,
        )
        raise RefusalError(cause)
    books.add_unit(unit) if new else books.put_unit(unit)


def _put_card(books: Books, deed: deeds.PutCard) -> None:
    faction, old = books.faction(deed.faction), books.state.cards.get(deed.serial)
    if old and old.operation == deed.operation:
        books.state.cards[deed.serial] = replace(old, faction=faction, spent=deed.spent)
    elif old:
        books.state.cards[deed.serial] = OperationCard(faction, books.operation(deed.operation), deed.spent)
    else:
        books.add_card(deed.serial, OperationCard(faction, books.operation(deed.operation), deed.spent))


def _by_hand(books: Books, deed: deeds.ByHand) -> None:
    match deed:
        case deeds.PlaceUnit():
            at = books.unit(deed.aboard).at if deed.aboard else deed.at
            facts = (deed.code, deed.faction, deed.kind, deed.strength, at, deed.hidden, deed.aboard)
            _put_unit(books, Unit(*facts, name=deed.name, owner=deed.owner), new=True)
        case deeds.ChangeUnit():
            changes = changes_in(deed)
            unit = replace(books.unit(deed.code), **({"aboard": None} if "at" in changes else {}) | changes)
            _put_unit(books, replace(unit, at=books.unit(unit.aboard).at) if unit.aboard else unit, new=False)
        case deeds.RemoveUnit():
            books.remove_unit(books.unit(deed.code).code)
        case deeds.ChangeCounty():
            if isinstance(deed.holder, str):
                books.faction(deed.holder)
            books.change_county(deed.code, **changes_in(deed))
        case deeds.PutEnterprise():
            old = next((one for one in books.county(deed.county).enterprises if one.id == deed.id), None)
            makes = tuple(map(books.operation, deed.makes)) if deed.kind == "headquarters" else ()
            made = replace(
                old or Enterprise(deed.id, deed.name, deed.kind), name=deed.name, kind=deed.kind, makes=makes
            )
            books.put_enterprise(deed.county, made)
        case deeds.RemoveEnterprise():
            kept = tuple(one for one in books.county(deed.county).enterprises if one.id != deed.id)
            books.change_county(deed.county, enterprises=kept)
        case deeds.PutCard():
            _put_card(books, deed)
        case deeds.Grant():
            if not books.rules.settings.treasuries:
                raise RefusalError(_("There are no treasuries: everything is paid at the table."))
            books.enter(books.faction(deed.faction), "grant", deed.amount)
        case deeds.SetTechnology():
            teach(books, books.faction(deed.faction), deed.technology, known=deed.known)
        case _:
            _change_world(books, deed)


def _change_world(
    books: Books,
    deed: deeds.PutFaction | deeds.Retire | deeds.Treaty | deeds.SetRules | deeds.SetStanding | deeds.SendMessage,
) -> None:
    state = books.state
    match deed:
        case deeds.PutFaction(look):
            twins = (key for key in state.factions if key != look.id and by_look(key) == by_look(look.id))
            if not is_faction_id(look.id) or any(twins):
                raise RefusalError(_("A faction's id is up to 40 letters, digits and hyphens, and unlike any other."))
            if look.id not in state.factions or state.factions[look.id].name != look.name:
                check_name(look, state.factions.values())
            state.factions = dict(sorted((state.factions | {look.id: look}).items()))
            state.estates.setdefault(look.id, Estate())
        case deeds.Retire():
            _retire(books, books.faction(deed.faction))
        case deeds.Treaty():
            one, other = sorted(map(books.faction, (deed.one, deed.other)))
            if one == other:
                raise RefusalError(_("A treaty names two different factions."))
            if state.factions[one].wild or state.factions[other].wild:
                raise RefusalError(_("A wild faction is everyone's enemy."))
            state.pacts = tuple(pact for pact in state.pacts if (pact.one, pact.other) != (one, other))
            if not deed.next_turn:
                books.position.apply(steps.PactBegan("war.F2", Pact(one, other, deed.stance)))
            elif books.before.stances.between(one, other) != deed.stance:
                state.pacts += (Pact(one, other, deed.stance),)
        case deeds.SetRules():
            _set_rules(books, deed.rules)
        case deeds.SetStanding(order=order):
            if not state.factions[(unit := books.unit(deed.unit)).faction].wild:
                raise RefusalError(_("Only a wild faction's unit takes a standing order."))
            state.standing.pop(unit.code, None)
            if order:
                round_trip(books.before, unit, order)
                state.standing[unit.code] = replace(order, since=state.turn)
        case deeds.SendMessage():
            state.messages += (Message(state.turn, deed.to and books.faction(deed.to), deed.text),)
        case _:
            assert_never(deed)


def _set_rules(books: Books, rules: Rules) -> None:
    if any(kind.weakest > kind.strongest for kind in rules.kinds.values()):
        raise RefusalError(_("A kind's least strength cannot be above its greatest."))
    # The deck has deeds of its own.
    usual, books.rules = books.rules.settings.capital_fort, replace(rules, abilities=books.rules.abilities)
    follow_switch(books)
    for code in books.before.board.capitals:
        if books.county(code).fort == usual:
            books.change_county(code, fort=rules.settings.capital_fort)


def _retire(books: Books, key: str) -> None:
    """It keeps its name, since past turns and others' ledgers speak of it."""
    state = books.state
    for code in [
        unit.code for unit in sorted(state.units.values(), key=lambda one: not one.aboard) if unit.faction == key
    ]:
        books.remove_unit(code)
    for code in [code for code, county in state.counties.items() if county.holder == key]:
        books.change_county(code, holder=None)
    state.cards |= {serial: replace(card, spent=True) for serial, card in state.cards.items() if card.faction == key}
    state.pacts = tuple(pact for pact in state.pacts if key not in (pact.one, pact.other))
    state.peace, state.alliances = (
        tuple(pair for pair in some if key not in pair) for some in (state.peace, state.alliances)
    )
    state.factions = state.factions | {key: replace(state.factions[key], retired=True)}
