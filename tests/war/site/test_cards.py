"""Cards that come by phone."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from msgspec.structs import replace

from tests.storage.undoing import undo_last_act
from tests.war.clocks import SetTime
from tests.war.games import cards_of, hand_in_cards
from tests.war.random_deeds import FREE
from tests.war.scanning.paper_cards import print_cards, save_photograph
from tests.war.site.phones import ServedCampaign, words_in
from voevoda.base.errors import RefusalError
from voevoda.war.campaign.entries import CardDoubted, CardEntered
from voevoda.war.campaign.journal import journal_lines
from voevoda.war.campaign.schedule import Schedule
from voevoda.war.rules.model import deeds
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names

FILE = {"Content-Type": "application/octet-stream"}


def test_the_journal_has_the_senders_name_and_the_receipt(site, helper):
    receipt = helper.send("L1: A2, A3").json["receipt"]
    assert site.cards == ["L1: A2, A3"]
    latest = journal_lines(site.campaign, Names(master_view(site.campaign.game)), 5)[0]
    assert latest.text == f"L1: A2, A3 · by phone: Ira, receipt {receipt}"


def test_one_bad_line_stores_none(site, red):
    answer = red.send("L1: A2\nL2: Z9\nX1:")
    assert answer.status == 422
    assert [problem[:7] for problem in answer.json["problems"]] == ["Line 2:", "Line 3:"]
    assert site.cards == []


@pytest.mark.parametrize("card", ["L1: A2", "T1: A3", "T2: A4", "L2: #K1 A3", "@red: #K1 A3", "@blue: #K2 A3"])
def test_a_person_orders_nothing_but_their_own(site, miller, card):
    assert miller.send(card).status == 422
    assert site.cards == []


def test_a_card_that_will_be_void_is_stored_with_its_warning(site, miller):
    assert "L2: “A5” is void" in miller.send("L2: A5").json["warnings"][0]
    assert site.cards == ["L2: A5"]


def test_sending_twice_stores_once(site, red):
    with ThreadPoolExecutor(6) as threads:
        receipts = {answer.json["receipt"] for answer in threads.map(red.send, ["L1: A2"] * 6)}
    assert len(receipts) == 1
    assert len(site.draft.acts) == 1


def test_a_repeat_that_comes_after_a_change_does_not_bring_the_old_order_back(site, red):
    first = red.send("L1: A2", key="one")
    red.send("L1: B1", key="two")
    assert red.send("L1: A2", key="one").json["receipt"] == first.json["receipt"]
    assert site.cards == ["L1: B1"]


def test_an_order_can_be_changed_back_with_no_key(site, red):
    for card in ("L1: A2", "L1: B1", "L1: A2"):
        red.send(card)
    assert site.cards == ["L1: A2"]


def test_a_committed_turn_takes_no_order_but_still_gives_a_lost_receipt(site, red):
    receipt = red.send("L1: A2", key="one").json["receipt"]
    site.commit()
    refused = red.send("L2: A2", key="two")
    assert refused.status == 409
    assert "Turn 1 is already committed" in refused.json["problems"][0]
    assert red.send("L1: A2", key="one").json["receipt"] == receipt
    assert site.cards == []


def test_players_give_no_orders_unless_the_master_allows_it(site, red, helper):
    site.change(lambda record: replace(record, takes_orders=False))
    assert red.send("L1: A2").status == 403
    assert "Orders" not in red.get().text
    assert helper.send("L1: A2").status == 200


def test_after_the_deadline_only_a_helper_is_heard(monkeypatch, site, red, helper):
    time = SetTime(monkeypatch)
    site.campaign.clock.set_schedule(Schedule(minutes=30))
    assert "30:00 by 14:30" in red.get().text
    assert red.send("L1: A2").status == 200
    time.go_to("14:30")
    assert red.send("L1: B1").json == {"problems": ["The deadline was 14:30. Take any change to the master."]}
    assert red.post("/withdraw", turn=1, head="L1").status == 403
    helper.send("L2: A2")
    helper.send("T1: A3", in_time=True)
    assert site.cards == ["L1: A2", "L2: A2", "T1: A3"]
    assert site.draft.late == {"L2"}


def test_two_sources_that_differ_are_kept_for_the_master(site, red, miller):
    hand_in_cards(site.campaign, "L1: A2")
    red.send("L1: A2\nL2: A2")
    red.send("L2: B1")
    assert site.draft.sources.second_cards() == []
    miller.send("L2: B3")
    assert [second.head for second in site.draft.sources.second_cards()] == ["L2"]
    assert "The master will choose" in miller.get("/orders").text


def test_taking_a_card_back_leaves_the_other_sources(site, red, miller):
    red.send("L2: A2\n@red: #K1 A3")
    miller.send("L2: B3\n@red: #K2 A4")
    for head in ("L2", "@red"):
        assert miller.post("/withdraw", turn=1, head=head).status == 200
    assert site.cards == ["L2: A2", "@red: #K1 A3"]
    assert miller.post("/withdraw", turn=1, head="L2").status == 422


def test_a_person_sees_only_their_own_part_of_the_global_form(red, miller):
    red.send("@red: #K1 A3")
    assert "K1" not in miller.get("/orders").text
    assert miller.offers("@red: ") == ["@Red March: #K2"]


def test_the_offers_follow_the_unit_until_its_boxes_run_out(red, helper):
    assert helper.offers("L") == ["L1: ", "L2: "]
    assert "L1: A2, A3" in red.offers("L1: A2")
    assert "L1: A3" not in red.offers("L1: ")
    assert red.offers("L1: A2, pil") == ["L1: A2, pillage"]
    assert red.offers("L1: A2, A3") == []


def test_a_line_is_read_in_the_other_keyboard_layout_with_a_warning(helper):
    assert "other keyboard layout" in helper.reading("Д1Ж Ф2")


def test_the_tally_lists_what_is_missing(helper):
    helper.send("T1: A3\nT2: A4\nL1: A2")
    assert "Missing: 2 Red March 1 of 3 L2 Miller X1" in helper.get("/tally").text


def test_undo_passes_over_a_phones_card_and_redo_puts_the_act_back_under_it(site, red):
    campaign = site.campaign
    hand_in_cards(campaign, "L1: A2\nT1: A3")
    red.send("L1: B1")
    campaign.refresh()
    campaign.undo_act(campaign.draft.places_of_acts(from_outside=False)[-1])
    assert site.cards == ["L1: B1"]
    campaign.redo_edit()
    assert site.cards == ["T1: A3", "L1: B1"]
    assert "B1" in red.get("/orders").text


def test_a_deed_on_which_a_phones_card_depends_is_not_undone(site, red):
    site.campaign.do_deeds(deeds.Raise("red", "L7", "army", "A1", at_table=True))
    red.send("L7: A2")
    site.campaign.refresh()
    with pytest.raises(RefusalError, match=r"by phone depends on this one \(Red March\)"):
        site.campaign.undo_act(0)


def test_a_photograph_is_read_and_stored_once(game, site, helper, tmp_path):
    dice = np.random.default_rng(22)
    cards = print_cards(game)
    cards["L1"].tick(["A2", "A3"], dice, "cross")
    cards["L2"].tick(["A2", ""], dice, "cross").write(cards["L2"].write_in)
    picture = save_photograph(tmp_path / "a.jpg", [cards["L1"], cards["L2"]], dice, (2400, 1800), 0.3).read_bytes()
    for _attempt in range(2):
        outcomes = words_in(helper.ask("POST", "/photos?turn=1&key=k", picture, FILE).json["parts"]["outcomes"])
        assert outcomes.startswith("L2 waits for the master. Something is written in. ✓ L1: A2, A3")
    assert site.cards == ["L1: A2, A3"]
    assert [doubt.sender.name.en for doubt in site.draft.doubted_photos.values()] == ["Ira"]


def test_a_broken_picture_is_refused_by_its_name(helper):
    answer = helper.ask("POST", "/photos?turn=1&name=IMG_7.jpg", b"not a picture", FILE)
    assert answer.status == 422
    assert answer.json["problems"][0].startswith("IMG_7.jpg: this is not")


def test_a_failing_file_gives_no_receipt_and_does_not_tell_its_path(game):
    with ServedCampaign(game) as site:
        red = site.phone("faction", "red")
        site.holder._campaign.log.store._refusal_to_write = RefusalError(f"{game}: the disk is full.")
        answer = red.send("L1: A2")
        assert answer.status == 503
        assert game.name not in answer.body.decode()
        assert [str(trouble) for trouble in site.troubles] == [f"{game}: the disk is full."]


def test_undoing_the_masters_card_works_after_a_phones_has_come_and_gone(site, red):
    hand_in_cards(site.campaign, "L1: A2")
    red.send("L1: B1")
    red.post("/withdraw", turn=1, head="L1")
    assert site.cards == ["L1: A2"]
    site.campaign.undo_act(0)
    assert site.cards == []
    assert journal_lines(site.campaign, Names(master_view(site.campaign.game)), 5)[0].text == "Undone: L1: A2"


def test_a_phones_card_leaves_a_standing_order_and_the_masters_mark(site, helper):
    (card,) = cards_of(site.campaign.game, "T1: A3")
    site.campaign.record([CardEntered("T1: A3", card, standing=True), CardDoubted("L1", ("A",))])
    helper.send("T1: wait\nL1: wait")
    assert site.draft.sources.second_cards() == []
    helper.post("/withdraw", turn=1, head="T1")
    assert site.cards == ["L1: wait", "T1: A3"]
    assert list(site.draft.doubts) == ["L1"]


def test_a_phones_card_leaves_redo_alone(site, red):
    hand_in_cards(site.campaign, "T1: A3")
    undo_last_act(site.campaign)
    red.send("L1: A2")
    site.campaign.refresh()
    site.campaign.redo_edit()
    assert site.cards == ["T1: A3", "L1: A2"]


def test_a_turn_whose_commit_is_taken_back_stays_closed_to_players(site, red, helper):
    site.commit()
    site.campaign.undo_commit()
    assert red.send("L1: A2").status == 403
    assert helper.send("L1: A2").status == 200
    site.commit()
    assert red.send("L1: A1", turn=2).status == 200


def test_two_lines_for_one_unit_get_a_warning(helper):
    assert helper.send("L1: A2\nL1: B1").json["warnings"] == ["L1 has more than one line, and the last counts."]


def test_a_helper_is_offered_the_enterprises_of_an_operations_county(site, helper):
    site.campaign.do_deeds(deeds.MakeCard("blue", "K9", "sabotage", **FREE))
    assert "@Blue Coast: #K9 A1 Keep" in helper.offers("@blue: #K9 A1 Ke")
