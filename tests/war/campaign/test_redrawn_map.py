"""A running campaign takes an edited map."""

import pytest

from tests.maps.small_maps import squares
from tests.storage.undoing import undo_last_act
from tests.war.games import FACTIONS, hand_in_cards, toml_of
from voevoda.maps.edit import attributes, reshape
from voevoda.maps.formats.map_file import write_map_file
from voevoda.maps.model.editable_map import EditableMap
from voevoda.storage.check import find_damage
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.campaign.relocation import Relocation, map_to_edit
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.orders.writer import write_card


def started(folder):
    """Return a campaign at turn 2, with a card that names A2."""
    write_map_file(squares("A1 A2 B1", "S1 S2 S3"), folder / "map.geojson")
    places = {"L1": "A1", "L2": "A2", "T1": "B1"}
    units = {code: {"faction": FACTIONS[code[0]], "at": at} for code, at in places.items()}
    units |= {"X1": {"faction": "red", "kind": "fleet", "at": "S2"}, "L3": {"faction": "red", "aboard": "X1"}}
    counties = {"A1": {"holder": "red"}, "A2": {"holder": "red", "enterprises": {"Mill": "other"}}}
    counties["B1"] = {"holder": "blue"}
    scenario = {"map": "map.geojson", "factions": {"red": {}, "blue": {}}, "units": units, "counties": counties}
    (folder / "s.toml").write_text(toml_of(scenario), encoding="utf-8")
    campaign = Campaign.create(folder / "g.voevoda", *read_scenario(folder / "s.toml"))
    campaign.commit()
    hand_in_cards(campaign, "L1: A2")
    return campaign


@pytest.fixture
def campaign(tmp_path):
    with started(tmp_path) as campaign:
        yield campaign


def relocation_of(campaign, change):
    old = map_to_edit(
        campaign.game, EditableMap.from_board(campaign.game.board, campaign.geometry()), campaign.log.used_codes()
    )
    return Relocation(campaign.game, campaign.draft, old, change(old))


def split(plan):
    return reshape.split(plan, [(90, 170), (210, 170)])[0]


def places(game):
    return {code: unit.at for code, unit in game.state.units.items()}


def test_the_master_is_asked_about_a_split_county_and_past_turns_keep_their_map(campaign):
    relocation = relocation_of(campaign, split)
    assert [(question.kind, question.choices) for question in relocation.questions] == [
        (kind, ("A2", "A3")) for kind in ("unit", "enterprise", "card")
    ]
    campaign.change_map(relocation, dict.fromkeys(relocation.questions, "A3"))
    campaign.commit()
    with Campaign(campaign.path) as again:
        assert places(again.game)["L1"] == places(again.game)["L2"] == "A3"
        assert [str(enterprise.name) for enterprise in again.game.state.counties["A3"].enterprises] == ["Mill"]
        assert again.game.state.counties["A3"].holder == "red"
        assert ["A3" in again.geometry(again.game_at(turn).board).shapes for turn in (1, 2, 3)] == [False, True, True]
        assert "A3" not in again.reports(1)[0].view.board.sectors
        assert list(find_damage(again)) == []


def test_a_deleted_code_never_returns_and_undo_brings_the_old_map_back(campaign):
    before = campaign.game
    relocation = relocation_of(campaign, lambda plan: reshape.merge(plan, ["B1", "A2"]))
    unit, _enterprise, card = relocation.questions
    side_effects = relocation.side_effects({unit: "B1", card: "A1"})
    assert side_effects.spoilt_cards == []
    assert side_effects.new_battles == [("B1",)]
    campaign.change_map(relocation, {})
    assert places(campaign.game)["L2"] == "A1"  # and not under the walls of the enemy who has its ground
    assert "A3" in relocation_of(campaign, lambda plan: reshape.split(plan, [(30, 90), (30, 210)])[0]).new_map.sectors
    undo_last_act(campaign)
    assert campaign.game.state == before.state
    assert campaign.game.board == before.board
    assert write_card(campaign.draft.cards["L1"]) == "L1: A2"


def test_by_default_a_move_into_a_split_county_stays_legal(campaign):
    relocation = relocation_of(campaign, lambda plan: reshape.split(plan, [(130, 95), (130, 210)])[0])
    assert relocation.side_effects({}) == ([], [])
    campaign.change_map(relocation, {})
    assert write_card(campaign.draft.cards["L1"]) == "L1: A3"


def test_a_move_that_the_master_points_at_the_units_own_sector_is_a_wait(campaign):
    relocation = relocation_of(campaign, lambda plan: reshape.merge(plan, ["A1", "A2"]))
    campaign.change_map(relocation, dict.fromkeys(relocation.questions, "A1"))
    assert write_card(campaign.draft.cards["L1"]) == "L1: wait"


def test_a_card_is_as_it_was_written_once_its_change_of_map_no_longer_applies(campaign):
    campaign.change_map(relocation_of(campaign, lambda plan: reshape.merge(plan, ["A1", "A2"])), {})
    campaign.undo_commit()
    campaign.change_map(relocation_of(campaign, split), {})
    campaign.commit()
    assert write_card(campaign.draft.cards["L1"]) == "L1: A2"


def test_a_map_of_squares_has_its_directions_in_the_very_turn_of_a_change(campaign):
    grid = campaign.game.board.grid
    campaign.change_map(relocation_of(campaign, lambda plan: attributes.set_sector_fields(plan, ["S2"], sea=False)), {})
    assert grid is not None
    assert campaign.game.board.grid == grid


def test_a_fleet_leaves_a_sea_that_becomes_land_with_its_passengers(campaign):
    relocation = relocation_of(campaign, lambda plan: attributes.set_sector_fields(plan, ["S2"], sea=False))
    (question,) = relocation.questions
    assert question.subject == "X1"
    assert question.choices == ("S1", "S3", "")
    campaign.change_map(relocation, {question: "S3"})
    assert places(campaign.game)["L3"] == "S3"
    undo_last_act(campaign)
    campaign.change_map(relocation, {question: ""})
    assert places(campaign.game).keys() == {"L1", "L2", "T1"}
    assert list(find_damage(campaign)) == []


def test_a_change_of_map_survives_a_correction_and_an_undone_commit(campaign):
    campaign.change_map(relocation_of(campaign, lambda plan: reshape.merge(plan, ["A1", "A2"])), {})
    campaign.commit()
    correction = campaign.begin_correction(1)
    correction.add([CardEntered("L1: A2", Reader(campaign.game_at(1)).read_line("L1: A2").card)])
    campaign.accept(correction)
    assert places(campaign.game_at(2))["L1"] == "A1"
    campaign.undo_commit()
    campaign.undo_commit()
    assert "A2" in campaign.game.board.sectors
    campaign.commit()
    assert "A2" not in campaign.game.board.sectors
    assert list(find_damage(campaign)) == []


def test_the_computers_cards_stay_its_own_on_a_new_map_and_are_written_again_for_it(campaign):
    campaign.hand_over({"red": "sensible", "blue": "sensible"})
    campaign.record([CardEntered("L2: A1, A2", Reader(campaign.game).read_line("L2: A1, A2").card, computer_for="red")])
    relocation = relocation_of(campaign, split)
    campaign.change_map(relocation, dict.fromkeys(relocation.questions, "A3"))
    assert write_card(campaign.draft.cards["L2"]) == "L2: A1, A3"
    assert campaign.draft.computer_faction("L2") == "red"
    campaign.play_computer()
    assert list(campaign.draft.cards_without_computers()) == ["L1"]
    campaign.commit()
    assert list(find_damage(campaign)) == []
