"""The ready sets of house rules can be played with their own kits, and the kits are set out and judged as promised."""

import pytest
from msgspec.structs import replace

from tests.maps.small_maps import squares
from tests.war.games import play, steps_of
from voevoda.base.language import Name
from voevoda.war.files.kit_warnings import kit_warnings
from voevoda.war.files.ready_rules import bundled_rules
from voevoda.war.files.starting_kit import DEFAULT_KIT, KitItem, default_seats, kit_items, starting_game
from voevoda.war.rules.deeds.apply_deed import apply_deed
from voevoda.war.rules.deeds.purchases import places_for_new_unit
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.goods import shortfall
from voevoda.war.rules.turn.economy import enterprises_of

BOARD = squares("S1 A1 A2 A3 C1 B3 B2 B1 S2").board  # province C has no coast
SETS = dict(zip(("usual", "resources", "monsters"), bundled_rules(), strict=True))
SEATS = [seat._replace(faction=replace(seat.faction, name=Name(seat.home))) for seat in default_seats(BOARD)]
A, B, C = sorted(SEATS, key=lambda seat: seat.home)
TURNS = 8


def begin(ready="usual", seats=(A, B), painted=()):
    return starting_game(BOARD, Name(), seats, SETS[ready].kit, SETS[ready].rules, "secret", painted=painted)


def warnings_of(ready="usual", seats=(A, B), painted=()):
    return kit_warnings(begin(ready, seats, painted), seats, SETS[ready].kit)


def with_own(seat, group, **counts):
    return seat._replace(own_kit={KitItem(group, key): count for key, count in counts.items()})


def units_of(game, faction):
    return [unit for unit in game.state.units.values() if unit.faction == faction]


def raise_unit(game, kind):
    code = f"N{game.state.turn}"
    return apply_deed(game, deeds.Raise(faction="a", kind=kind, code=code, at=places_for_new_unit(game, "a", kind)[0]))


def can_pay(game, price):
    return not shortfall(game.state.estates["a"].goods, game.rules.price_of(price))


@pytest.mark.parametrize("ready", SETS)
def test_a_ready_set_is_in_both_languages(ready):
    chosen = SETS[ready]
    names = [chosen.name, chosen.about, *kit_items(chosen.rules).values(), *chosen.rules.technology_names.values()]
    assert [name for name in names if len(name.spellings) != 2] == []


@pytest.mark.parametrize("ready", SETS)
def test_a_ready_kit_has_only_what_its_rules_have(ready):
    assert SETS[ready].kit.keys() <= kit_items(SETS[ready].rules).keys()


@pytest.mark.parametrize("ready", SETS)
def test_a_ready_kit_gives_no_cause_for_a_warning(ready):
    assert warnings_of(ready) == []


def test_the_first_set_has_the_usual_kit():
    assert SETS["usual"].kit == DEFAULT_KIT


def test_the_smithy_turns_the_mines_iron_into_arms_in_every_turn():
    game = begin("resources")
    for _turn in range(TURNS):
        game = play(game).after
    assert game.state.estates["a"].goods == {"coins": 74, "grain": 20, "iron": 10, "arms": 20}


@pytest.mark.parametrize(
    ("ready", "wishes"),
    [
        ("resources", ["army", "farm", "barracks", "army", "barracks", "army"]),
        ("monsters", ["stables", "cavalry", "barracks", "army", "other"]),
    ],
)
def test_a_faction_pays_its_upkeep_and_buys_something_in_most_turns(ready, wishes):
    game = begin(ready)
    waiting = list(wishes)
    troubles = []
    for _turn in range(TURNS):
        if waiting and can_pay(game, waiting[0]):
            wish = waiting.pop(0)
            name = f"New {len(waiting)}"
            build = deeds.Build(faction="a", county="A1", id=name, kind=wish, name=Name(name))
            game = raise_unit(game, wish) if wish in game.rules.kinds else apply_deed(game, build)
        turn = play(game)
        troubles += steps_of(turn, steps.Unpaid) + steps_of(turn, steps.StoodIdle)
        game = turn.after
    assert waiting == []
    assert troubles == []


def test_a_griffin_can_be_had_in_the_third_turn():
    game = apply_deed(begin("monsters"), deeds.Research(faction="a", technology="taming"))
    game = raise_unit(play(play(game).after).after, "griffin")
    assert game.state.units["N3"].kind == "griffin"


def test_a_factions_own_numbers_change_its_kit_alone():
    game = begin("resources", [with_own(A, "resources", iron=9), B])
    assert {faction: estate.stock["iron"] for faction, estate in game.state.estates.items()} == {"a": 9, "b": 2}


def test_a_kit_brings_the_technologies_of_its_kinds_and_those_before_them():
    game = begin("monsters", [with_own(A, "units", griffin=1, cavalry=0, scouts=0), B])
    assert game.state.estates["a"].technologies == ("horsemanship", "taming")
    assert game.state.estates["b"].technologies == ("horsemanship", "reconnaissance")


def test_a_faction_with_no_province_has_its_kit_in_what_is_painted_for_it():
    painted = [deeds.ChangeCounty("A3", holder="c"), deeds.ChangeCounty("B3", holder="c")]
    game = begin(seats=[A, B, C._replace(home="")], painted=painted)
    assert len(units_of(game, "c")) == 4
    assert {unit.at for unit in units_of(game, "c")} <= {"A3", "B3"}
    assert {held.county for held in enterprises_of(game.state, "c")} == {"A3", "B3"}


def test_nothing_is_set_out_in_a_capital_that_was_painted_away():
    game = begin(painted=[deeds.ChangeCounty("A1", holder=None)])
    assert "A1" not in {unit.at for unit in game.state.units.values()}


def test_a_painted_ruler_is_a_person_of_the_holder():
    game = begin(painted=[deeds.ChangeCounty("B2", ruler=Name("Olga"))])
    assert [(str(person.name), person.faction) for person in game.state.people.values()] == [("Olga", "b")]


def test_the_faction_with_one_sea_gets_it():
    board = squares("S1 A1 S2 B1").board
    seats = default_seats(board)
    games = [starting_game(board, Name(), seats, DEFAULT_KIT, SETS["usual"].rules, str(seed)) for seed in range(8)]
    assert [kit_warnings(game, seats, DEFAULT_KIT) for game in games] == [[]] * 8


def test_a_sea_that_another_fleet_has_taken_is_told():
    board = squares("A1 S1 B1").board
    seats = [A, B]
    game = starting_game(board, Name(), seats, DEFAULT_KIT, SETS["usual"].rules)
    assert kit_warnings(game, seats, DEFAULT_KIT) == [
        "B: other factions' fleets fill every nearby sea. Not placed: fleet."
    ]


@pytest.mark.parametrize(
    ("ready", "seats", "warning"),
    [
        ("usual", [A, B, C], "C: no coast. Not placed: fleet, shipyard."),
        ("usual", [A, B._replace(home="")], "B: no land, so no units or enterprises are placed."),
        (
            "usual",
            [A, with_own(B, "units", army=4)],
            "B: too few places for units (barracks): 5 needed, and room for 3.",
        ),
        ("resources", [with_own(A, "enterprises", farm=1), B], "A: the income falls short in every turn by 1 grain."),
        ("resources", [A, with_own(B, "enterprises", mine=0)], "B: the income falls short in every turn by 2 iron."),
    ],
)
def test_a_warning_names_its_faction(ready, seats, warning):
    assert warnings_of(ready, seats) == [warning]
