"""Two games that differ only in secrets that are not a person's, and look the same, give that person the same slip.

The games have a master's own kinds, resources and people. As for a faction, “look the same” is worked out here from the
state and the steps, and not by the code that it tests.
"""

from collections import Counter
from functools import cache
from random import Random
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from tests.war.printing.common import pdf_of
from tests.war.printing.test_secrecy import (
    WORLDS,
    battle_as_seen,
    files_of,
    on_the_table,
    outcome_for,
    sensed,
    step_as_felt,
)
from tests.war.random_decks import with_abilities
from tests.war.random_own_games import random_goods, random_own_game
from tests.war.random_worlds import random_cards
from voevoda.base.language import Name
from voevoda.documents.text import as_text
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Effect
from voevoda.war.rules.model.facts import Enterprise, Item, LedgerLine, Message, Spell, UnitFinding
from voevoda.war.rules.model.state import Game, OperationCard, Unit
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.turn.resolve import resolve, spells_at_turn_start
from voevoda.war.rules.visibility import person_secrecy
from voevoda.war.rules.visibility.fog import sectors_in_sight
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.text.person_slip import person_slip

pytestmark = pytest.mark.usefixtures("qapp")

SECRET = Name("Secret")


def with_others_secrets(dice, game, faction, spared=None):
    """Change a faction's secrets and those of its people, but for those of the person with the spared id."""
    state = game.state
    fellows = [key for key, person in state.people.items() if person.faction == faction and key != spared]
    spared_name = state.people[spared].name if spared else None

    def owner():
        return dice.choice([Name(), *(state.people[key].name for key in fellows)])

    def enriched(estate):
        estate = estate.plus(random_goods(dice, most=9))
        return replace(estate, ledger=(LedgerLine(state.turn, "grant", 1),))

    def other_unit(unit):
        if unit.faction != faction or unit.owner == spared_name:
            return unit
        kind = game.rules.kinds[unit.kind]
        strength = dice.randint(kind.weakest, kind.strongest) if dice.random() < 0.3 else unit.strength
        return replace(unit, strength=strength, name=SECRET, owner=owner())

    def other_county(code, county):
        if county.holder != faction:
            return county
        kept = [old if old.owner == spared_name else replace(old, owner=owner()) for old in county.enterprises]
        # It takes more than anybody has, so it stands idle.
        forge = Enterprise(f"{code}/secret", SECRET, "smithy", owner=owner(), income={"arms": -99})
        return replace(county, enterprises=(forge, *kept))

    def other_card(card):
        return replace(card, owner=owner()) if card.faction == faction and card.owner != spared_name else card

    held = [code for code, county in state.counties.items() if county.holder == faction]
    lurkers = {"A0": Unit("A0", faction, "bluff", 0, held[0], hidden=True, owner=owner())} if held else {}
    estate = replace(enriched(state.estates[faction]), findings=(UnitFinding(1, "L1", "army", 3),))
    own_units = tuple(code for code, unit in state.units.items() if unit.faction == faction)
    ban = Spell(faction, "A00", Effect("ban", "unit", "own", verb="hide", policy="forgiving"), own_units, (), 9)
    other = replace(
        state,
        units={code: other_unit(unit) for code, unit in state.units.items()} | lurkers,
        counties={code: other_county(code, county) for code, county in state.counties.items()},
        cards={serial: other_card(card) for serial, card in state.cards.items()}
        | {"A00": OperationCard(faction, "breach", owner=owner())},
        estates=state.estates | {faction: estate},
        purses=state.purses | {key: enriched(state.purses[key]) for key in fellows},
        messages=(*state.messages, Message(state.turn, faction, "Beware")),
        items=state.items | {f"P{code}": Item(SECRET, unit.at, code) for code, unit in lurkers.items()},
        spells=(ban, *state.spells) if game.rules.abilities else state.spells,
    )
    return Game(game.board, game.rules, other)


def outcome_for_person(turn, key):
    """Return what L4 lets a person see: the table, and what became of that person's own things."""
    before = turn.before.state
    after = turn.state
    person = before.people[key]
    units = {code for code, unit in before.units.items() if unit.owner == person.name}
    battles = [step for step in turn.steps if isinstance(step, steps.Battle)]
    own_steps = [
        step
        for step in turn.steps
        if getattr(step, "person", None) == key or (isinstance(step, steps.Unpaid) and step.unit in units)
    ]
    idle = [step.enterprise for step in turn.steps if isinstance(step, steps.StoodIdle)]
    owned = [
        (code, enterprise, enterprise.id in idle)
        for code, county in after.counties.items()
        for enterprise in county.enterprises
        if enterprise.owner == person.name
    ]
    # A person is told of spells and of steps as a faction would be that had only these units.
    felt = [step_as_felt(step, turn, key, units) for step in turn.steps if not isinstance(step, steps.Battle)]
    spells = [sensed(spell, key, units) for spell in spells_at_turn_start(turn.after)]
    return (
        on_the_table(turn.after),
        [unit for unit in after.units.values() if unit.code in units],
        [(unit.code, unit.aboard) for unit in after.units.values() if unit.aboard in units],
        [sectors_in_sight(game, person.faction) for game in (turn.before, turn.after)],
        {serial: card for serial, card in after.cards.items() if card.owner == person.name},
        own_steps,
        owned,
        [news for news in (*felt, *spells) if news is not None],
        [battle_as_seen(battle, key, units) for battle in battles],
    )


class Pair(NamedTuple):
    """Two turns that look the same to one person."""

    seed: int
    person: str
    whose_secrets: str  # "stranger" or "fellow"
    turns: tuple[Turn, Turn]


def own_world(seed, **settings):
    dice = Random(seed)
    game = random_own_game(dice, **settings)
    if seed % 2:
        game = with_abilities(dice, game)
    return dice, game, random_cards(dice, game)


@cache
def pairs(worlds):
    """Return pairs that differ in Blue's secrets for Red's people, and in the rest of Red's for one of its people."""
    found = []
    for seed in range(worlds):
        dice, game, cards = own_world(seed, secrets="owner" if seed % 4 else "faction")
        turn = resolve(game, cards)
        other = resolve(with_others_secrets(dice, game, "blue"), cards)
        if outcome_for(turn, "red") == outcome_for(other, "red"):
            found += [Pair(seed, key, "stranger", (turn, other)) for key in ("red-0", "red-1")]
        if game.rules.settings.secrets == "owner":
            other = resolve(with_others_secrets(dice, game, "red", spared="red-1"), cards)
            if outcome_for_person(turn, "red-1") == outcome_for_person(other, "red-1"):
                found.append(Pair(seed, "red-1", "fellow", (turn, other)))
    return found


def known_to(person, turn):
    """Return all that the program would tell a person of a turn."""
    of_faction = turn_report(turn, "red")
    slip = person_slip(person_secrecy.own_report(turn.after, of_faction, person, turn))
    return {
        "view": person_secrecy.person_view(turn.after, person),
        "report": person_secrecy.person_report(turn.after, of_faction, person, turn),
        "slip": slip,
    }


def test_no_secret_of_anothers_changes_what_a_person_is_told():
    compared = Counter(stranger=0, fellow=0, battles=0, purses=0)
    for pair in pairs(WORLDS):
        first, second = (known_to(pair.person, turn) for turn in pair.turns)
        for form in first:
            assert first[form] == second[form], (pair.seed, pair.person, pair.whose_secrets, form)
        text = as_text(first["slip"])
        compared.update({pair.whose_secrets: 1, "battles": "BATTLES" in text, "purses": ") = " in text})
    assert min(compared.values()) >= WORLDS / 5, compared


def test_such_slips_are_the_same_files_byte_for_byte():
    for pair in pairs(WORLDS)[::5]:
        first, second = (pdf_of(known_to(pair.person, turn)["slip"]) for turn in pair.turns)
        assert first == second, (pair.seed, pair.person)


def test_blues_resources_purses_and_owners_change_no_text_of_reds_or_of_everyones():
    strangers = [pair for pair in pairs(WORLDS) if pair.person == "red-0"]
    assert len(strangers) >= WORLDS / 5
    for pair in strangers:
        for reader in ("red", None):
            first, second = (next(files_of(turn, reader, outlines=None)) for turn in pair.turns)
            assert first == second, (pair.seed, reader)


def _with_factions(*fields):
    """Return a planter that copies these fields of the faction's report into a person's own."""

    def plant(own_report):
        def leaky(game, of_faction, *more):
            return replace(own_report(game, of_faction, *more), **{name: getattr(of_faction, name) for name in fields})

        return leaky

    return plant


def _everyones_units(_narrowed_view):
    return lambda game, view, own: replace(_narrowed_view(game, view, own), tokens=view.tokens)


def _everyones_enterprises(_narrowed_view):
    return lambda game, view, own: replace(_narrowed_view(game, view, own), counties=view.counties)


def _everyones_items(_narrowed_view):
    return lambda game, view, own: replace(_narrowed_view(game, view, own), items=view.items)


def _blues_purse(own_report):
    def leaky(game, of_faction, person, turn):
        report = own_report(game, of_faction, person, turn)
        purses = {key: replace(purse, goods=game.state.purses["blue-1"].goods) for key, purse in report.purses.items()}
        return replace(report, purses=purses)

    return leaky


@pytest.mark.parametrize(
    ("name", "plant", "form"),
    [
        ("_narrowed_view", _everyones_units, "slip"),
        ("_narrowed_view", _everyones_enterprises, "slip"),
        ("_narrowed_view", _everyones_items, "view"),
        ("own_report", _with_factions("purses"), "report"),
        ("own_report", _with_factions("operation_cards"), "slip"),
        ("own_report", _with_factions("messages"), "slip"),
        ("own_report", _with_factions("findings"), "report"),
        ("own_report", _blues_purse, "slip"),
        ("_is_fellows_secret", lambda _is_secret: lambda _spell, _own: False, "slip"),
    ],
)
def test_a_planted_leak_to_a_person_is_found(monkeypatch, name, plant, form):
    monkeypatch.setattr(person_secrecy, name, plant(getattr(person_secrecy, name)))
    told = ([known_to(pair.person, turn)[form] for turn in pair.turns] for pair in pairs(40))
    assert any(first != second for first, second in told)
