"""Two games that differ only in Blue's secrets, and look the same, give everyone else the very same files.

“Look the same” is worked out here from the state and the steps, and not by the code that it tests.
"""

import os
from collections import Counter
from random import Random
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from tests.war.printing.common import page_pictures, page_texts
from tests.war.random_decks import random_ability, with_abilities
from tests.war.random_deeds import FREE, random_deed, tried
from tests.war.random_worlds import random_cards, random_game
from voevoda.base.language import Name
from voevoda.documents.html import as_html
from voevoda.documents.output import as_pdf
from voevoda.documents.sheet import Paper
from voevoda.documents.text import as_text
from voevoda.maps.model.geometry import MapGeometry
from voevoda.painting.map.mesh_outlines import cached_outlines
from voevoda.war.printing.layout import lay_out, map_drawer
from voevoda.war.rules.deeds.apply_deed import apply_deed
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.ability import Effect
from voevoda.war.rules.model.facts import Enterprise, Item, Spell, UnitFinding
from voevoda.war.rules.model.rulings import SetStrength
from voevoda.war.rules.model.state import Estate, Game, OperationCard, Unit
from voevoda.war.rules.turn.resolve import resolve, spells_at_turn_start
from voevoda.war.rules.visibility import secrecy
from voevoda.war.rules.visibility.fog import sectors_in_sight
from voevoda.war.rules.visibility.view import Wall
from voevoda.war.text import printed_cards, wall_papers
from voevoda.war.text.chronicle import chronicle
from voevoda.war.text.dispute_slip import dispute_slip, units_that_played
from voevoda.war.text.report import compose_report
from voevoda.war.text.tick_cards import tick_cards

pytestmark = pytest.mark.usefixtures("qapp")

WORLDS = int(os.environ.get("VOEVODA_EXAMPLES", "40"))


def with_secret_abilities(dice, game):
    """Give Blue a deck and a hand, a relic with its hidden scouts, and secret bans and changes everywhere."""
    state = game.state
    everywhere = tuple(game.board.sectors)
    effects = [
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
        spells=(*(Spell("blue", "A01", effect, (), everywhere, 3) for effect in effects), *state.spells),
    )
    return Game(
        game.board, replace(game.rules, abilities=game.rules.abilities | {"secret": random_ability(dice)}), other
    )


def with_other_secrets(dice, game, cards):
    """Change every secret of Blue's that cannot change the turn, and some of those that can."""
    state = game.state
    units = dict(state.units)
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
    blue_fleets = [unit for unit in units.values() if unit.faction == "blue" and unit.kind == "fleet"]
    for fleet in blue_fleets:
        if fleet.code not in carrying and dice.random() < 0.5:
            units[f"P{fleet.code}"] = Unit(f"P{fleet.code}", "blue", "army", 1, fleet.at, aboard=fleet.code)
    mine = (Enterprise("mine", Name("Gold Mine"), "barracks"),)
    other = replace(
        state,
        units=units,
        counties={
            code: replace(county, enterprises=mine) if county.holder == "blue" and dice.random() < 0.6 else county
            for code, county in state.counties.items()
        },
        estates=state.estates | {"blue": Estate(99, ("flight",), (UnitFinding(1, "L1", "army", 3),))},
        cards=state.cards | {"A00": OperationCard("blue", "breach")},
    )
    other = Game(game.board, game.rules, other)
    if game.rules.abilities:
        other = with_secret_abilities(dice, other)
    for deed in (deeds.Research("blue", "breach"), deeds.Grant("blue", 7), deeds.SendMessage("blue", "Beware")):
        other = apply_deed(other, deed)
    fresh = {card.head: card for card in random_cards(dice, other) if other.faction_of(card.head) == "blue"}
    return other, [fresh.get(card.head, card) if dice.random() < 0.3 else card for card in cards]


def on_the_table(game):
    """Return what everyone can see: the units in the open, the holders, and the items."""
    shown = {"scouts": "army", "bluff": "army"}
    units = game.state.units.values()
    return (
        {unit.code: (unit.faction, shown.get(unit.kind, unit.kind), unit.at) for unit in units if unit.in_the_open},
        {code: county.holder for code, county in game.state.counties.items()},
        {
            code: (game.state.place_of(item), item.bearer)
            for code, item in game.state.items.items()
            if not item.bearer or game.state.units[item.bearer].in_the_open
        },
    )


def sensed(spell, reader, own_units):
    """Return what a faction learns of a spell, or None if it learns nothing (X11)."""
    effect = spell.effect
    units = own_units.intersection(spell.units)
    if spell.faction == reader:
        return spell.serial, effect, spell.units if effect.target == "unit" else units, spell.sectors, spell.until
    is_announced = (effect.kind in ("allow", "travel") and effect.touches != "own") or effect.policy == "explicit"
    if (units and (is_announced or effect.amount)) or (is_announced and spell.sectors):
        return effect.kind, effect.verb, effect.amount, effect.touches, units, spell.sectors, spell.until, spell.zone
    return None


def battle_as_seen(battle, reader, own_units):
    """Return a battle's place, who fought and fell, and the winners."""
    fighters = set()
    for piece in battle.pieces:
        fighters.add((piece.unit, piece.faction, bool(piece.unit and piece.falls)))
        if piece.passenger in own_units or piece.faction == reader:
            fighters.add((piece.passenger, piece.falls))
    winners = set(battle.sides[0].factions) if battle.won else None
    return battle.place, fighters, winners


def step_as_felt(step, turn, reader, own_units):
    """Return what a faction learns of a step that is no battle, or None if it learns nothing."""
    if isinstance(step, steps.Cast):
        return sensed(step.spell, reader, own_units)
    if isinstance(step, steps.BoxStep) and step.box.head in (*own_units, f"@{reader}"):
        return step.box if isinstance(step, steps.Voided) else step
    if isinstance(step, steps.Boarded | steps.Landed):
        partner = step.fleet if isinstance(step, steps.Boarded) else step.passenger
        return (type(step), step.box.head) if partner in own_units else None
    if isinstance(step, steps.Revealed):
        own_finders = tuple(finder for finder in step.finders if finder.faction == reader)
        return replace(step, finders=own_finders) if own_finders or step.unit in own_units else None
    if isinstance(step, steps.Weakened | steps.Destroyed):
        own_cards = [serial for serial in step.serials if turn.before.state.cards[serial].faction == reader]
        return replace(step, serials=tuple(own_cards)) if step.unit in own_units else None
    if isinstance(step, steps.Displaced | steps.Torn | steps.ItemMoved | steps.ItemDropped):
        players = {turn.before.state.cards[serial].faction for serial in getattr(step, "serials", ())}
        is_felt = reader in players or step.unit in own_units or getattr(step, "giver", None) in own_units
    elif isinstance(step, steps.Razed):
        is_felt = turn.state.counties[step.county].holder == reader
    else:
        is_felt = isinstance(step, steps.Stopped) and step.unit in own_units
    return step if is_felt else None


def outcome_for(turn, reader):
    """Return what section I lets a faction see. Of its own cards only what was done counts, not the reason given."""
    after = turn.state
    own_units = {code for code, unit in turn.before.state.units.items() if unit.faction == reader}
    battles = [step for step in turn.steps if isinstance(step, steps.Battle)]
    felt = [step_as_felt(step, turn, reader, own_units) for step in turn.steps if not isinstance(step, steps.Battle)]
    spells = [sensed(spell, reader, own_units) for spell in spells_at_turn_start(turn.after)]
    passengers = [unit for unit in after.units.values() if unit.aboard in own_units]
    return (
        on_the_table(turn.after),
        [unit for unit in after.units.values() if unit.faction == reader],
        {(unit.code, unit.aboard, unit.kind == "engine") for unit in passengers},
        [county for county in after.counties.values() if county.holder == reader],
        [sectors_in_sight(game, reader) for game in (turn.before, turn.after)],
        [news for news in felt if news is not None],
        [news for news in spells if news is not None],
        {code: item.bearer for code, item in after.items.items() if item.bearer in own_units},
        [battle_as_seen(battle, reader, own_units) for battle in battles],
    )


def files_of(turn, reader, outlines):
    """Yield each format, with a reader's files in it. With no reader they are everyone's."""
    if reader:
        report = secrecy.turn_report(turn, reader)
        documents = [compose_report(report), compose_report(report, short=True)]
        documents += [dispute_slip(report, code) for code in units_that_played(report)]
        printed = [*documents[:2], printed_cards.order_cards(report), printed_cards.operation_cards(report)]
        printed.append(tick_cards(report)._replace(secret="the same"))
    else:
        news = secrecy.make_bulletin(turn.before, turn.after)
        documents = [chronicle(news), wall_papers.wall_checklist(news.view, Wall.of(news.before), 0)]
        printed = [*documents, wall_papers.public_map(news.view), wall_papers.wall_tokens(news.view)]
    yield "text", "".join(map(as_text, documents))
    if reader:
        yield "html", as_html(documents[0], map_drawer(outlines))
    yield "pdf", as_pdf([lay_out(content, "en", Paper(mono=True), outlines) for content in printed])


class Comparison(NamedTuple):
    """One reader's files in one format, from each of two games."""

    seed: int
    reader: str | None
    form: str
    first: str | bytes
    second: str | bytes


def unshared_rulings(turn):
    """Return a ruling on each battle that changes nothing, and has a secret reason."""
    battles = [step for step in turn.steps if isinstance(step, steps.Battle)]
    return [
        SetStrength(battle.place, piece.unit, piece.strength, reason="secret")
        for battle in battles
        for piece in battle.pieces[:1]
    ]


def comparisons(worlds):
    """Yield the files of each reader to whom a random turn looks the same, whatever Blue's secrets are."""
    for seed in range(worlds):
        dice = Random(seed)
        game = random_game(dice, dice.randint(4, 12))
        if seed % 2:
            game = with_abilities(dice, game)
        cards = random_cards(dice, game)
        other_game, other_cards = with_other_secrets(dice, game, cards)
        turn = resolve(game, cards)
        other_turn = resolve(other_game, other_cards, unshared_rulings(resolve(other_game, other_cards)))
        readers = [
            faction
            for faction in game.state.factions
            if faction != "blue" and outcome_for(turn, faction) == outcome_for(other_turn, faction)
        ]
        if on_the_table(turn.after) == on_the_table(other_turn.after):
            readers.append(None)
        outlines = cached_outlines(lambda _board: MapGeometry())
        for reader in readers:
            pairs = zip(files_of(turn, reader, outlines), files_of(other_turn, reader, outlines), strict=True)
            for (form, first), (_form, second) in pairs:
                yield Comparison(seed, reader, form, first, second)


def test_no_secret_changes_another_readers_files():
    compared = Counter(battles=0, abilities=0)
    for seed, reader, form, first, second in comparisons(WORLDS):
        assert first == second, (seed, reader, form)
        compared[form] += 1
        if form == "text" and "BATTLES" in first:
            compared["battles"] += 1
        if form == "text" and "YOUR ABILITIES" in first:
            compared["abilities"] += 1
    assert min(compared.values()) >= WORLDS / 3, compared


def secret_deeds(dice, game):
    """Yield deeds of the master's and of Blue's own that change only Blue's secrets."""
    county = dice.choice(game.board.counties)
    yield deeds.PlaceUnit("H1", "blue", "army", 1, county, hidden=True)
    yield deeds.ChangeUnit("H1", at=dice.choice(game.board.counties))
    yield deeds.Raise("blue", "H2", "scouts", county, **FREE)
    yield deeds.ChangeUnit("H2", hidden=True)
    yield deeds.PutItem("H3", Name("Secret"), bearer="H1")
    yield deeds.PutAbility("secret", random_ability(dice))
    yield deeds.Grant("blue", 9)
    yield deeds.PutCard("H4", "blue", "breach")
    yield deeds.SetTechnology("blue", "breach", known=True)
    for code, unit in game.state.units.items():
        if unit.faction == "blue" and unit.kind in ("army", "scouts", "bluff"):
            kind = dice.choice(["army", "scouts", "bluff"])
            yield deeds.ChangeUnit(code, kind=kind, strength=game.rules.kinds[kind].weakest, name=Name("Secret"))
            yield deeds.Upgrade("blue", code, **FREE)
    for code, county in game.state.counties.items():
        if county.holder == "blue":
            yield deeds.PutEnterprise(code, f"{code}/secret", "barracks", Name("Secret"))
            yield deeds.ChangeCounty(code, pillage_due=(9,))


def comparisons_of_news(worlds):
    """Yield the texts of each reader to whom a turn after random deeds looks the same, with Blue's secret ones too."""
    for seed in range(worlds):
        dice = Random(seed)
        game = random_game(dice, dice.randint(4, 12))
        if seed % 2:
            game = with_abilities(dice, game)
        for _ in range(12):
            game = tried(game, random_deed(dice, game))
        other_game = game
        for deed in secret_deeds(dice, game):
            other_game = tried(other_game, deed)
        cards = random_cards(dice, game)
        turns = resolve(game, cards), resolve(other_game, cards)
        for reader in (*game.state.factions, None):
            outcomes = [outcome_for(turn, reader) if reader else on_the_table(turn.after) for turn in turns]
            if reader != "blue" and outcomes[0] == outcomes[1]:
                first, second = (next(files_of(turn, reader, outlines=None))[1] for turn in turns)
                yield Comparison(seed, reader, "text", first, second)


def test_no_secret_deed_changes_another_readers_news():
    with_news = 0
    for seed, reader, _form, first, second in comparisons_of_news(WORLDS):
        assert first == second, (seed, reader)
        with_news += "The master changed the world." in first
    assert with_news >= WORLDS


def _true_kinds(view_of):
    def leaky(game, faction):
        view = view_of(game, faction)
        tokens = {code: replace(token, kind=game.state.units[code].kind) for code, token in view.tokens.items()}
        return replace(view, tokens=tokens)

    return leaky


def _in_order_of_strength(view_of):
    def leaky(game, faction):
        view = view_of(game, faction)
        codes = sorted(view.tokens, key=lambda code: game.state.units[code].strength)
        return replace(view, tokens={code: view.tokens[code] for code in codes})

    return leaky


def _everyones_ledger(report_of):
    def leaky(game, faction):
        ledger = tuple(line for estate in game.state.estates.values() for line in estate.ledger)
        report = report_of(game, faction)
        return replace(report, purses={"": replace(report.purse, ledger=ledger)})

    return leaky


def _unshared_reasons(verdicts):
    return lambda rulings, *more: verdicts([replace(ruling, shared=True) for ruling in rulings], *more)


@pytest.mark.parametrize(
    ("name", "plant"),
    [
        ("faction_view", _true_kinds),
        ("faction_view", _in_order_of_strength),
        ("_verdicts", _unshared_reasons),
        ("opening_report", _everyones_ledger),
        ("spells_known_to", lambda _known: lambda _game, _faction, spells: spells),
        ("items_seen", lambda seen: lambda game, faction, _sight: seen(game, faction, None)),
    ],
)
def test_a_planted_leak_is_found(monkeypatch, name, plant):
    monkeypatch.setattr(secrecy, name, plant(getattr(secrecy, name)))
    assert any(files.first != files.second for files in comparisons(40))


def _views_with_secrets(views_of):
    def leaky(reader, prelude, dealt, played, after):
        views = views_of(reader, prelude, dealt, played, after)
        return views._replace(dealt=secrecy.master_view(dealt), played=secrecy.master_view(played))

    return leaky


def test_a_planted_leak_in_the_news_is_found(monkeypatch):
    monkeypatch.setattr(secrecy, "_views_of_prelude", _views_with_secrets(secrecy._views_of_prelude))
    assert any(files.first != files.second for files in comparisons_of_news(40))


def test_a_leak_that_only_moves_a_mark_is_found_in_the_pixels(monkeypatch):
    def leaky(turn, faction, report_of=secrecy.turn_report):
        report = report_of(turn, faction)
        lurker = turn.state.units.get("A0")
        near = sorted(turn.before.board.neighbours[lurker.at]) if lurker else []
        legs = [replace(route, origin=lurker.at, to=near[0]) for route in report.routes[:1] if near]
        return replace(report, routes=(*report.routes, *legs))

    monkeypatch.setattr(secrecy, "turn_report", leaky)
    files = next(files for files in comparisons(40) if files.first != files.second and files.form != "html")
    assert files.form == "pdf"
    assert page_texts(files.first) == page_texts(files.second)
    assert page_pictures(files.first)[0].tobytes() != page_pictures(files.second)[0].tobytes()
