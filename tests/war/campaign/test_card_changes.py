"""A card that the master changed is shown as changed, with what was written."""

import pytest

from tests.maps.small_maps import squares
from tests.storage.undoing import undo_last_act
from tests.war.campaign.test_redrawn_map import relocation_of
from tests.war.games import campaign_of, cards_of, hand_in_cards, toml_of
from voevoda.documents.text import as_text
from voevoda.maps.edit import attributes
from voevoda.maps.formats.map_file import write_map_file
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered, CardWithdrawn
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.model import deeds
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.text.chronicle import chronicle
from voevoda.war.text.dispute_slip import dispute_slip
from voevoda.war.text.report import compose_report

each_form = pytest.mark.parametrize("short", [False, True])


def words_of(document):
    return " ".join(as_text(document).split())


def report_for(campaign, faction, turn=None):
    return next(report for report in campaign.reports(turn) if report.faction == faction)


def text_for(campaign, faction, short=False, turn=None):
    return words_of(compose_report(report_for(campaign, faction, turn), short=short))


@pytest.fixture
def before_flood(tmp_path):
    """Red's L1 is to march on Green's K1, which has Blue's fort beside it."""
    write_map_file(squares("A2 A1", "M1 K1", "K3 K2"), tmp_path / "map.geojson")
    holders = {"M1": "red", "K1": "green", "K2": "green", "A1": "blue", "A2": "blue"}
    scenario = {
        "map": "map.geojson",
        "factions": {"red": {}, "green": {}, "blue": {}},
        "counties": {code: {"holder": holder} for code, holder in holders.items()},
        "units": {"L1": {"faction": "red", "at": "M1"}},
    }
    (tmp_path / "s.toml").write_text(toml_of(scenario), encoding="utf-8")
    with Campaign.create(tmp_path / "g.voevoda", *read_scenario(tmp_path / "s.toml")) as campaign:
        campaign.commit()
        hand_in_cards(campaign, "L1: K1")
        yield campaign


def flood(campaign, destination=None):
    relocation = relocation_of(campaign, lambda plan: attributes.set_sector_fields(plan, ["K1"], sea=True))
    campaign.change_map(relocation, dict.fromkeys(relocation.questions, destination) if destination else {})


@pytest.fixture
def flooded(before_flood):
    flood(before_flood)
    before_flood.commit()
    with Campaign(before_flood.path) as campaign:
        yield campaign


def test_by_default_a_move_into_a_flooded_county_is_void(flooded):
    assert flooded.game.state.units["L1"].at == "M1"
    assert "“K1” is void: the map has been changed there." in text_for(flooded, "red")


@each_form
@pytest.mark.parametrize("faction", ["red", "green", "blue"])
def test_every_report_tells_of_a_change_of_map(flooded, faction, short):
    assert "The master changed the map. Now sea: K1." in text_for(flooded, faction, short)
    assert "borders stand" not in text_for(flooded, faction, short)


def test_the_holder_of_a_flooded_county_reads_that_it_is_lost(flooded):
    assert "Counties lost: K1." in text_for(flooded, "green", short=True)


def test_the_public_news_tells_of_a_change_of_map(flooded):
    assert "Now sea: K1." in words_of(chronicle(flooded.bulletin()))


def test_a_change_of_map_is_news_only_once(flooded):
    flooded.commit()
    assert "master" not in text_for(flooded, "green")


@each_form
def test_a_move_that_the_master_sends_elsewhere_is_shown_with_what_was_written(before_flood, short):
    flood(before_flood, "K3")
    before_flood.commit()
    text = text_for(before_flood, "red", short)
    assert "The master changed or withdrew these cards: L1." in text
    assert "K3 (changed)" in text
    assert "You wrote “K1”. The master changed it with the map." in text


def test_a_move_that_is_struck_out_is_not_said_to_be_changed_into_itself(flooded):
    assert "You wrote “K1”. The master struck out what the change of map had spoilt." in text_for(flooded, "red")


def test_a_dispute_slip_quotes_a_changed_card_without_the_mark(before_flood):
    flood(before_flood, "K3")
    before_flood.commit()
    assert "L1: the card was played as “K3”." in words_of(dispute_slip(report_for(before_flood, "red"), "L1"))


def test_a_dispute_slip_says_what_was_written(flooded):
    assert "You wrote “K1”." in words_of(dispute_slip(report_for(flooded, "red"), "L1"))


def test_a_report_is_the_same_before_its_turn_is_committed(before_flood):
    flood(before_flood)
    before_flood.do_deeds(deeds.PassCounty("green", "red", "K2"))
    previewed = turn_report(before_flood.preview(), "red")
    before_flood.commit()
    assert report_for(before_flood, "red") == previewed


def test_a_card_that_is_written_again_on_the_new_map_is_the_players_own(before_flood):
    flood(before_flood)
    hand_in_cards(before_flood, "L1: K3")
    before_flood.commit()
    assert report_for(before_flood, "red").card_changes == ()


def test_a_change_of_map_that_is_undone_is_no_news(before_flood):
    flood(before_flood)
    undo_last_act(before_flood)
    before_flood.commit()
    assert "master" not in text_for(before_flood, "red")


def test_a_correction_of_an_earlier_turn_keeps_the_news_of_a_later_one(flooded):
    was = text_for(flooded, "red")
    flooded.accept(flooded.begin_correction(1))
    assert text_for(flooded, "red") == was


@pytest.fixture
def campaign(tmp_path):
    with campaign_of(tmp_path / "g.voevoda", "L1 A1, L2 B1, T1 A5", "K1 red attack") as campaign:
        hand_in_cards(campaign, "L1: #K1, A2")
        yield campaign


@each_form
@pytest.mark.parametrize(
    "deed",
    [deeds.RemoveUnit("L1"), deeds.ChangeUnit("L1", faction="blue"), deeds.PutCard("K1", "red", "attack", spent=True)],
)
def test_a_card_is_never_lost_to_a_deed_in_silence(campaign, deed, short):
    campaign.do_deeds(deed)
    campaign.commit()
    text = text_for(campaign, "red", short)
    assert "#K1, A2" in text
    assert "No card was handed in for: L2." in text
    assert "Global form" not in text


def test_the_new_faction_of_a_unit_never_reads_what_the_old_one_wrote(campaign):
    campaign.do_deeds(deeds.ChangeUnit("L1", faction="blue"))
    hand_in_cards(campaign, "L1: B1")
    campaign.commit()
    assert "#K1" not in text_for(campaign, "blue")
    assert "You wrote “#K1, A2”. It was withdrawn" in text_for(campaign, "red")


def test_a_card_that_is_typed_again_or_withdrawn_at_the_desk_is_not_changed(campaign):
    hand_in_cards(campaign, "L1: A2\nL2: B2")
    campaign.record([CardWithdrawn("L2")])
    campaign.commit()
    assert report_for(campaign, "red").card_changes == ()


def correct(campaign, turn, *lines):
    correction = campaign.begin_correction(turn)
    for line in lines:
        cards = cards_of(campaign.game_at(turn), line) if ":" in line else []
        correction.add([CardEntered(line, card) for card in cards] or [CardWithdrawn(line)])
    campaign.accept(correction)


@each_form
@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("L1: B1", "It was first entered as “#K1, A2”, and the master corrected it."),
        ("L1", "It was entered as “#K1, A2”, and the master withdrew it in a correction."),
        ("L2: B2", "The master entered this card in a correction."),
    ],
)
def test_a_corrected_card_is_shown_as_corrected(campaign, line, told, short):
    campaign.commit()
    correct(campaign, 1, line)
    assert told in text_for(campaign, "red", short)


def test_a_card_that_is_corrected_back_is_not_changed(campaign):
    campaign.commit()
    was = report_for(campaign, "red")
    correct(campaign, 1, "L1: B1", "L1: #K1, A2")
    assert report_for(campaign, "red") == was


def test_a_card_that_a_correction_leaves_without_its_operation_is_not_called_missing(tmp_path):
    counties = {"A1": {"holder": "red", "fort": 0, "enterprises": {"Staff": "headquarters"}}}
    with campaign_of(tmp_path / "g.voevoda", "L1 B3, T1 A2", counties=counties) as campaign:
        campaign.commit()
        campaign.do_deeds(deeds.MakeCard("red", "K1", "attack", reason="a prize", waived=("technology", "money")))
        hand_in_cards(campaign, "L1: #K1")
        campaign.commit()
        correct(campaign, 1, "T1: A1")
        text = text_for(campaign, "red")
    assert "You wrote “#K1”. After a correction, it names something that is not in play." in text
    assert "No card was handed in" not in text
