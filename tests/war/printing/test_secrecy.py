"""Two games that differ only in Blue's secrets, and look the same, give everyone else the very same files.

“Look the same” is worked out here from the state and the steps, and not by the code that it tests.
"""

import os
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tests.war.printing.common import page_pictures, page_texts
from tests.war.random_decks import random_ability, with_abilities
from tests.war.random_worlds import random_cards, random_game
from voevoda.base.language import Name
from voevoda.documents.html import as_html
from voevoda.documents.output import as_pdf
from voevoda.documents.sheet import Paper
from voevoda.documents.text import as_text
from voevoda.maps.model.geometry import Chart
from voevoda.painting.map.outlines import outlines_from
from voevoda.war.printing.layout import lay_out, map_drawer
from voevoda.war.rules.deeds.apply_deed import perform
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.ability import Effect
from voevoda.war.rules.model.facts import Enterprise, Item, Spell, UnitFinding
from voevoda.war.rules.model.rulings import SetStrength
from voevoda.war.rules.model.state import Estate, Game, OperationCard, Unit
from voevoda.war.rules.turn.resolve import resolve, spells_at_dawn
from voevoda.war.rules.visibility import secrecy
from voevoda.war.rules.visibility.fog import in_sight
from voevoda.war.rules.visibility.view import Wall
from voevoda.war.text import decks, public
from voevoda.war.text.dispute_slip import dispute_slip, units_of
from voevoda.war.text.report import compose

pytestmark = pytest.mark.usefixtures("qapp")

WORLDS = int(os.environ.get("VOEVODA_EXAMPLES", "40"))


def with_secret_abilities(dice, game):
    """A deck and a hand of Blue's own, a relic with its hidden scouts, and secret bans and changes everywhere."""
    state, everywhere = game.state, tuple(game.board.sectors)
    spells = [
        Effect(
            "ban", "sector", verb=dice.choice(["pillage", "load"]), policy=dice.choice(["forgiving", "unforgiving"])
        ),
        Effect("strength", "sector", "own", 1),
        Effect("allow", "sector", "own", verb="hide"),
    ]
    other = replace(
        state,
        cards=state.cards | {"A01": OperationCard("blue", "secret", owners=("A0",))},
        estates=state.estates | {"blue": replace(state.estates["blue"], energy=dice.randint(0, 10))},
        items=state.items | {"P0": Item(Name("Secret"), game.board.counties[0], "M7")},
        spells=(*(Spell("blue", "A01", effect, (), everywhere, 3) for effect in spells), *state.spells),
    )
    return Game(
        game.board, replace(game.rules, abilities=game.rules.abilities | {"secret": random_ability(dice)}), other
    )


def with_other_secrets(dice, game, cards):
    """Every secret that cannot change the turn is changed, and some of those that can."""
    state, units = game.state, dict(game.state.units)
    for code, unit in state.units.items():
        if unit.faction == "blue":
            kind = unit.kind
            if kind in ("army", "scouts", "bluff") and dice.random() < 0.4:
                kind = dice.choice(["army", "scouts", "bluff"])
            limits = game.rules.kinds[kind]
            strength = dice.randint(limits.weakest, limits.strongest)
            units[code] = replace(unit, kind=kind, strength=strength, name=Name("Secret"), owner=Name("Spy"))
    for code in ("A0", "M7"):  # before and among the other codes
        units[code] = Unit(code, "blue", "scouts", 1, dice.choice(game.board.counties), hidden=True)
    carrying = {unit.aboard for unit in units.values()}
    for fleet in [one for one in units.values() if (one.faction, one.kind) == ("blue", "fleet")]:
        if fleet.code not in carrying and dice.random() < 0.5:
            units[f"P{fleet.code}"] = Unit(f"P{fleet.code}", "blue", "army", 1, fleet.at, aboard=fleet.code)
    mine = (Enterprise("mine", Name("Gold Mine"), "barracks"),)
    other = replace(
        state,
        units=units,
        counties={
            code: replace(one, enterprises=mine) if one.holder == "blue" and dice.random() < 0.6 else one
            for code, one in state.counties.items()
        },
        estates=state.estates | {"blue": Estate(99, ("flight",), (UnitFinding(1, "L1", "army", 3),))},
        cards=state.cards | {"A00": OperationCard("blue", "breach")},
    )
    other = Game(game.board, game.rules, other)
    if game.rules.abilities:
        other = with_secret_abilities(dice, other)
    for deed in (deeds.Research("blue", "breach"), deeds.Grant("blue", 7), deeds.SendMessage("blue", "Beware")):
        other = perform(other, deed)
    fresh = {card.head: card for card in random_cards(dice, other) if other.faction_of(card.head) == "blue"}
    return other, [fresh.get(card.head, card) if dice.random() < 0.3 else card for card in cards]


def on_the_table(game):
    shown = {"scouts": "army", "bluff": "army"}
    units = game.state.units.values()
    return (
        {one.code: (one.faction, shown.get(one.kind, one.kind), one.at) for one in units if one.in_the_open},
        {code: county.holder for code, county in game.state.counties.items()},
        {
            code: (game.state.place_of(item), item.bearer)
            for code, item in game.state.items.items()
            if not item.bearer or game.state.units[item.bearer].in_the_open
        },
    )


def outcome_for(turn, reader):
    """What section I lets this faction see. Of its own cards, only what was done counts, and not the reason given."""
    before, after = turn.before.state, turn.state
    own = {code for code, unit in before.units.items() if unit.faction == reader}
    felt, battles = [], []

    def sensed(spell):
        """X11."""
        effect, units = spell.effect, own.intersection(spell.units)
        if spell.faction == reader:
            return spell.serial, effect, spell.units if effect.target == "unit" else units, spell.sectors, spell.until
        is_announced = (effect.kind == "allow" and effect.touches != "own") or effect.policy == "explicit"
        if (units and (is_announced or effect.amount)) or (is_announced and spell.sectors):
            return effect.kind, effect.verb, effect.amount, effect.touches, units, spell.sectors, spell.until
        return None

    for step in turn.steps:
        if isinstance(step, steps.Battle):
            fighters = {(piece.unit, piece.faction, bool(piece.unit and piece.falls)) for piece in step.pieces}
            fighters |= {(p.passenger, p.falls) for p in step.pieces if p.passenger in own or p.faction == reader}
            battles.append((step.place, fighters, step.won and set(step.sides[0].factions)))
        elif isinstance(step, steps.Cast):
            felt += filter(None, [sensed(step.spell)])
        elif isinstance(step, steps.BoxStep) and step.box.head in (*own, f"@{reader}"):
            felt.append(step.box if isinstance(step, steps.Voided) else step)
        elif isinstance(step, steps.Displaced | steps.Torn | steps.ItemMoved | steps.ItemDropped):
            players = {before.cards[serial].faction for serial in getattr(step, "serials", ())}
            felt += [step] * (reader in players or step.unit in own or getattr(step, "giver", None) in own)
        elif isinstance(step, steps.Boarded | steps.Landed):
            ours = (step.fleet if isinstance(step, steps.Boarded) else step.passenger) in own
            felt += [(type(step), step.box.head)] * ours
        elif isinstance(step, steps.Razed):
            felt += [step] * (after.counties[step.county].holder == reader)
        elif isinstance(step, steps.Revealed | steps.Stopped) and step.unit in own:
            felt.append(step)
    return (
        on_the_table(turn.after),
        [unit for unit in after.units.values() if unit.faction == reader],
        {(unit.code, unit.aboard, unit.kind == "engine") for unit in after.units.values() if unit.aboard in own},
        [county for county in after.counties.values() if county.holder == reader],
        [in_sight(game, reader) for game in (turn.before, turn.after)],
        felt,
        [public for spell in spells_at_dawn(turn.after) if (public := sensed(spell))],
        {code: item.bearer for code, item in after.items.items() if item.bearer in own},
        battles,
    )


def files_of(turn, reader, outlines):
    """With no reader, everyone's."""
    if reader:
        report = secrecy.turn_report(turn, reader)
        documents = [compose(report), compose(report, short=True)]
        documents += [dispute_slip(report, code) for code in units_of(report)]
        printed = [*documents[:2], decks.order_cards(report), decks.operation_cards(report)]
    else:
        news = secrecy.bulletin(turn.before, turn.after)
        documents = [public.chronicle(news), public.checklist(news.view, Wall.of(news.before), 0)]
        printed = [*documents, public.public_map(news.view), public.wall_tokens(news.view)]
    yield "text", "".join(map(as_text, documents))
    if reader:
        yield "html", as_html(documents[0], map_drawer(outlines))
    yield "pdf", as_pdf([lay_out(content, "en", Paper(mono=True), outlines) for content in printed])


def comparisons(worlds):
    """A seed, a reader, a form, and that form from each of the two games."""
    for seed in range(worlds):
        dice = Random(seed)
        game = random_game(dice, dice.randint(4, 12))
        game = with_abilities(dice, game) if seed % 2 else game
        cards = random_cards(dice, game)
        other, other_cards = with_other_secrets(dice, game, cards)
        one, two = resolve(game, cards), resolve(other, other_cards)
        battles = (step for step in two.steps if isinstance(step, steps.Battle))
        unshared = [SetStrength(b.place, p.unit, p.strength, reason="secret") for b in battles for p in b.pieces[:1]]
        two, outlines = resolve(other, other_cards, unshared), outlines_from(lambda _board: Chart())
        readers = [
            key for key in game.state.factions if key != "blue" and outcome_for(one, key) == outcome_for(two, key)
        ]
        for reader in readers + [None] * (on_the_table(one.after) == on_the_table(two.after)):
            for (form, first), (_form, second) in zip(
                files_of(one, reader, outlines), files_of(two, reader, outlines), strict=True
            ):
                yield seed, reader, form, first, second


def test_no_secret_changes_another_readers_files():
    compared = Counter()
    for seed, reader, form, first, second in comparisons(WORLDS):
        assert first == second, (seed, reader, form)
        compared[form] += 1
        compared["battles"] += form == "text" and "BATTLES" in first
        compared["abilities"] += form == "text" and "YOUR ABILITIES" in first
    assert min(compared.values()) >= WORLDS / 3, compared


def _true_kinds(view_of):
    return lambda game, faction: replace(
        view := view_of(game, faction),
        tokens={code: replace(one, kind=game.state.units[code].kind) for code, one in view.tokens.items()},
    )


def _in_order_of_strength(view_of):
    def leaky(game, faction):
        view = view_of(game, faction)
        return replace(
            view, tokens=dict(sorted(view.tokens.items(), key=lambda one: game.state.units[one[0]].strength))
        )

    return leaky


def _everyones_ledger(report_of):
    return lambda game, faction: replace(
        report_of(game, faction), ledger=tuple(line for one in game.state.estates.values() for line in one.ledger)
    )


def _unshared_reasons(verdicts):
    return lambda rulings, *more: verdicts([replace(one, shared=True) for one in rulings], *more)


@pytest.mark.parametrize(
    ("name", "plant"),
    [
        ("faction_view", _true_kinds),
        ("faction_view", _in_order_of_strength),
        ("_verdicts", _unshared_reasons),
        ("opening_report", _everyones_ledger),
        ("known_to", lambda _known: lambda _game, _faction, spells: spells),
        ("items_seen", lambda seen: lambda game, faction, _sight: seen(game, faction, None)),
    ],
)
def test_a_planted_leak_is_found(monkeypatch, name, plant):
    monkeypatch.setattr(secrecy, name, plant(getattr(secrecy, name)))
    assert any(first != second for _seed, _reader, _form, first, second in comparisons(40))


def test_a_leak_that_only_moves_a_mark_is_found_in_the_pixels(monkeypatch):
    def leaky(turn, faction, report_of=secrecy.turn_report):
        report, lurker = report_of(turn, faction), turn.state.units.get("A0")
        near = sorted(turn.before.board.neighbours[lurker.at]) if lurker else []
        legs = [replace(route, origin=lurker.at, to=near[0]) for route in report.routes[:1] if near]
        return replace(report, routes=(*report.routes, *legs))

    monkeypatch.setattr(secrecy, "turn_report", leaky)
    differing = ((form, a, b) for _seed, _reader, form, a, b in comparisons(40) if a != b and form != "html")
    form, first, second = next(differing)
    assert form == "pdf"
    assert page_texts(first) == page_texts(second)
    assert page_pictures(first)[0].tobytes() != page_pictures(second)[0].tobytes()
