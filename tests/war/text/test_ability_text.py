import pytest

from tests.war.games import SAMPLE_SCENARIO, campaign_of, game_of, hand_in_cards, play, steps_of, unit_places
from tests.war.printing.common import page_pictures, page_texts, pdf_of
from tests.war.rules.abilities.common import (
    faults,
    game_with_cards,
    owned,
    report_text,
    scenario_with_cards,
    strengths,
    turn_of,
)
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, using_language
from voevoda.cli import run
from voevoda.documents.text import as_text
from voevoda.maps.edit import reshape
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import MapGeometry
from voevoda.storage.check import find_damage
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.json_output import game_json
from voevoda.war.campaign.relocation import Relocation
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.scenario_writer import write_scenario
from voevoda.war.printing.print_queue import Choices, PrintQueue
from voevoda.war.rules.deeds.apply_deed import apply_deed
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.cards import Box, Move
from voevoda.war.rules.model.rule_values import with_value
from voevoda.war.rules.model.rulings import AllowAction, SentBack
from voevoda.war.rules.visibility.secrecy import faction_view, opening_report
from voevoda.war.text.printed_cards import operation_cards
from voevoda.war.text.rules_sheet import rules_sheet

ALLIES = {"alliances": [["red", "green"]]}


@pytest.mark.parametrize("short", [True, False])
def test_n1_a_new_permission_is_in_the_packet_and_works(short):
    first = turn_of("L1 A1, G1 A2, T1 A5", {"K1": "D1 allow hide, zone, 2 turns"}, "L1: #K1", **ALLIES)
    assert "Now allowed: G1: allowed to hide, through turn 2." in report_text(first, "green", short=short)
    assert "allowed" not in report_text(first, "blue", short=short)
    second = play(first.after, "G1: hide\nT1: hide")
    assert second.state.units["G1"].hidden is True
    assert faults(second) == [("T1", 1, "not-for-its-kind")]
    assert "Now allowed" not in report_text(second, "green", short=short)


def test_n1_what_a_passive_will_allow_is_told_before_the_cards_are_written():
    turn = turn_of("L1 A1, G1 A3", {"K1": owned("[passive] D1 allow hide zone", "L1")}, "L1: A2", **ALLIES)
    assert "Now allowed: G1: allowed to hide, through turn 2." in report_text(turn, "green")


def banned(policy, verb="enter"):
    """Play a turn in which Red lays a ban with this policy on A3, for three turns."""
    return turn_of("L1 A1, T1 A5", {"K1": f"ban {verb}, {policy}, sector, 3 turns"}, "@red: #K1 A3")


def test_n2_an_explicit_ban_is_announced_at_once():
    first = banned("explicit")
    assert "Ban: Your units: forbidden to enter A3, through turn 3." in report_text(first, "blue", short=True)
    second = play(first.after, "T1: A4, A3\nL1: A2, A3")
    assert faults(second) == [("T1", 2, "banned")]
    assert second.questions == ()
    assert unit_places(second) == {"L1": "A3", "T1": "A4"}


@pytest.mark.parametrize("policy", ["forgiving", "unforgiving"])
def test_n2_a_secret_ban_leaves_no_trace_until_it_is_broken(policy):
    assert report_text(banned(policy), "blue") == report_text(turn_of("L1 A1, T1 A5", {}, ""), "blue")


@pytest.mark.usefixtures("qapp")
def test_n2_a_forgiving_ban_sends_the_card_back_with_a_slip(tmp_path):
    with campaign_of(
        tmp_path / "g.voevoda", "L1 A1, T1 A5", **scenario_with_cards({"K1": "ban enter, forgiving, sector"})
    ) as campaign:
        hand_in_cards(campaign, "@red: #K1 A3\nT1: A4, A3")
        assert campaign.preview().questions == (SentBack(Box("T1", 2)),)
        (slip,) = PrintQueue(campaign).compose_return_slips(Choices())
        text = as_text(slip.content)
        assert slip.owner == "blue"
        assert "Box 2, “A3”, cannot be carried out" in text
        assert not any(secret in text.lower() for secret in ("k1", "red", "ban", "enter"))
        assert run(["print", str(campaign.path), "--sent-back", "--out", str(tmp_path / "slips.pdf")]) == 0
        assert "A card is sent back" in page_texts((tmp_path / "slips.pdf").read_bytes())[0]
        hand_in_cards(campaign, "T1: A4, B4")
        turn = campaign.commit()
    assert turn.questions == ()
    assert faults(turn) == []
    assert unit_places(turn)["T1"] == "B4"


def test_n2_an_unforgiving_ban_forfeits_the_units_whole_turn():
    game = banned("unforgiving").after
    turn = play(game, "T1: A4, A3")
    assert faults(turn) == [("T1", 1, "discarded"), ("T1", 2, "forfeit")]
    assert unit_places(turn)["T1"] == "A5"
    assert "K1" not in report_text(turn, "blue")
    assert unit_places(play(game, "T1: A4, A3", [AllowAction(Box("T1", 2), Move("A3"), reason="mercy")]))["T1"] == "A3"


@pytest.mark.parametrize(
    ("verb", "orders"),
    [
        ("move", "T1: A2"),
        ("embark", "T1: S1"),
        ("load", "D1: load"),
        ("unload", "D2: unload A1"),
        ("pillage", "T1: pillage"),
        ("hide", "T3: hide"),
        ("play", "T1: #M1"),
    ],
)
def test_x10_each_action_can_be_banned(verb, orders):
    cards = {"K1": f"[form] D* ban {verb} zone", "M1": "strength +1"}
    game = game_with_cards("T1 A1, D1 fleet S1, D2 fleet S1, T2 D2, T3 scouts A1", cards)
    assert faults(play(game, orders)) == []
    assert faults(play(game, f"@red: #K1 A1\n{orders}")) == [(orders[:2], 1, "banned")]


def test_x10_only_a_valid_action_breaks_a_ban_and_the_harshest_counts():
    game = game_with_cards("T1 A1", {"K1": "ban move, explicit", "K2": "ban move, unforgiving"})
    assert faults(play(game, "@red: #K1 T1, #K2 T1\nT1: A5")) == [("T1", 1, "not-linked")]
    assert faults(play(game, "@red: #K1 T1, #K2 T1\nT1: A2")) == [("T1", 1, "forfeit")]


def test_x10_a_discarded_card_spends_nothing():
    turn = turn_of("T1 A1", {"K1": "ban move, unforgiving", "M1": "[4] strength +1"}, "@red: #K1 T1\nT1: #M1, A2", 5)
    assert turn.state.cards["M1"].spent is False
    assert turn.state.estates["blue"].energy == 6


def test_x11_neither_side_learns_more_than_it_must():
    turn = turn_of("L1 A1, T1 A3", {"K1": "D1 strength -1, zone, 2 turns"}, "L1: #K1\nT1: A2, A3")
    assert "T1: strength −1, through turn 2" in report_text(turn, "blue")
    assert "K1" not in report_text(turn, "blue")
    without_enemy_move = turn_of("L1 A1, T1 A3", {"K1": "D1 strength -1, zone, 2 turns"}, "L1: #K1")
    assert report_text(turn, "red") == report_text(without_enemy_move, "red")


def switched(game, *, on):
    """Return the game with ability cards switched on or off."""
    return apply_deed(game, deeds.SetRules(with_value(game.rules, ("settings", "abilities"), on)))


def test_switched_off_nothing_shows_and_nothing_is_lost():
    items = {"P1": {"name": "Relic", "bearer": "L1"}}
    game = turn_of("L1 A1, T1 A3", {"K1": owned("D2 ban move zone 5 turns", "L1")}, "L1: #K1", items=items).after
    off = switched(game, on=False)
    never = play(game_of("L1 A1, T1 A3")).after
    assert game_json(off) == game_json(never)
    assert "Ability cards: yes → no." in report_text(play(off), "blue")
    for faction in ("red", "blue"):
        later_reports = [report_text(play(play(start).after, "T1: A4"), faction) for start in (off, never)]
        assert later_reports[0] == later_reports[1]
    assert as_text(rules_sheet(faction_view(off, None))) == as_text(rules_sheet(faction_view(never, None)))
    assert game_json(switched(off, on=True)) == game_json(game)


@pytest.mark.usefixtures("qapp")
def test_a_card_prints_with_a_diagram_of_its_zone():
    pdfs = [
        pdf_of(operation_cards(opening_report(game_with_cards("L1 A1", {"K1": f"[2] {zone} hide zone"}), "red")))
        for zone in ("K2", "D2")
    ]
    assert "Your units in the zone: hidden from others" in page_texts(pdfs[0])[0]
    greys = [page_pictures(pdf, 2)[0].convert("L").histogram()[0xC4] for pdf in pdfs]
    assert greys[0] / greys[1] == pytest.approx(24 / 12, rel=0.15)


def test_the_sample_scenario_plays_every_sample_and_survives_export(tmp_path):
    path = str(tmp_path / "vale.voevoda")
    assert run(["new", path, "--from", str(SAMPLE_SCENARIO)]) == 0
    assert run(["orders", path, str(SAMPLE_SCENARIO.with_name("orders.txt"))]) == 0
    with Campaign(tmp_path / "vale.voevoda") as campaign:
        turn = campaign.commit()
        played = {step.operation for step in steps_of(turn, steps.Played | steps.Fired)}
        assert played == set(turn.before.rules.abilities)
        assert list(find_damage(campaign)) == []
        write_scenario(turn.before, campaign.geometry(), tmp_path / "again.toml")
        write_scenario(campaign.game, campaign.geometry(), tmp_path / "later.toml")
    again = read_scenario(tmp_path / "again.toml").game
    assert game_json(again) == game_json(turn.before)
    assert again.rules == turn.before.rules
    assert again.board == turn.before.board
    assert game_json(read_scenario(tmp_path / "later.toml").game)["items"] == game_json(turn.after)["items"]


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("effects", range(1, 9))
def test_a_long_card_is_printed_to_its_end(effects, language):
    text = "[1-9] K2\n" + "ban pillage, forgiving, 1x sectors, allied, 3 turns\n" * effects
    with using_language(language):
        deck = operation_cards(opening_report(game_with_cards("L1 A1", {"K1": text}), "red"))
    assert page_texts(pdf_of(deck, language=language))[0].count("#K1") == 2


@pytest.mark.parametrize(
    ("verb", "orders", "fault"), [("embark", "L1: A1, S1", "no-berth"), ("move", "L2: wait, A3", "no-escort")]
)
def test_x10_what_would_fail_anyway_breaks_no_ban(verb, orders, fault):
    turn = turn_of(
        "L1 A2, L2 engine A2, T1 A3", {"M1": f"ban {verb}, unforgiving"}, f"@blue: #M1 {orders[:2]}\n{orders}"
    )
    assert faults(turn) == [(orders[:2], 2, fault)]


def test_x10_a_discarded_cards_ban_costs_nobody_their_turn():
    cards = dict.fromkeys(("K1", "M1"), "ban move, unforgiving")
    turn = turn_of("L1 A1, T1 A2", cards, "@blue: #M1 L1\nL1: #K1 T1, B1\nT1: wait, A3")
    assert unit_places(turn) == {"L1": "A1", "T1": "A3"}


def test_a_closed_sector_keeps_out_a_guests_landing_and_a_leap():
    cards = {"M1": "ban enter, sector, enemy", "G1": "move self"}
    treaties = ALLIES | {"peace": [["red", "blue"]]}
    turn = turn_of("X1 fleet S1, G2 X1, G3 A2", cards, "@blue: #M1 A1\nX1: unload\nG2: A1\nG3: #G1 A1", **treaties)
    assert unit_places(turn) == {"X1": "S1", "G2": "S1", "G3": "A2"}


def test_an_export_keeps_a_card_that_has_outlived_its_owners(tmp_path):
    game = apply_deed(
        game_with_cards("L1 A1, L2 B1", {"K1": owned("hide", "L1", outlives=True)}), deeds.RemoveUnit("L1")
    )
    write_scenario(game, MapGeometry(), tmp_path / "s.toml")
    assert not play(read_scenario(tmp_path / "s.toml").game, "L2: #K1").state.cards["K1"].spent


@pytest.mark.parametrize("targets", ["L2 T1", "T1 L2"])
def test_a_card_for_a_friend_and_a_foe_names_both(targets):
    cards = {"K1": "strength +1, unit, own\nstrength -1, unit, enemy"}
    turn = turn_of("L1 A1, L2 2 A1, T1 2 A2", cards, f"L1: #K1 {targets}\nL2: wait, A2")
    assert strengths(turn) == {"L2": 3, "T1": 1}


def test_an_effect_ends_with_its_unit_and_its_faction_learns_what_it_died_under():
    cards = {"K1": "strength -2, unit, 3 turns", "M1": "defence +1, 3 turns"}
    turn = turn_of("L1 3 A1, T1 2 A2", cards, "L1: #K1 T1, A2\nT1: #M1")
    text = report_text(turn, "blue")
    assert "T1: strength −2" in text
    assert "At work" not in text


def test_a_card_is_deleted_once_its_copies_are_out_of_play():
    game = game_with_cards("L1 A1", {"K1": "hide"})
    remove = deeds.RemoveAbility("cK1", Name("Card"))
    with pytest.raises(RefusalError, match=r"First take these back.*#K1"):
        apply_deed(game, remove)
    game = apply_deed(apply_deed(game, deeds.PutCard("K1", "red", "cK1", spent=True)), remove)
    assert game.rules.abilities == {}
    assert game.state.cards == {}


def test_a_map_that_stops_being_a_grid_names_the_cards_that_it_breaks(tmp_path):
    with Campaign.create(tmp_path / "vale.voevoda", *read_scenario(SAMPLE_SCENARIO)) as campaign:
        plan = EditableMap.from_board(campaign.game.board, campaign.geometry())
        edited = (reshape.delete(plan, ["H1"]), reshape.merge(plan, ["H1", "G1"]))
        broken = [Relocation(campaign.game, campaign.draft, plan, edit).cards_without_a_grid() for edit in edited]
    assert broken == [[], ["KA11", "KH45", "MH99", "MK12", "XA13"]]
