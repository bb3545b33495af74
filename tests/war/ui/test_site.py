"""The window's side of the local site."""

import socket
import time

import pypdfium2
import pytest
import zxingcpp
from msgspec.structs import replace
from PySide6.QtWidgets import QMessageBox

from tests.war.games import scenario_from_file
from tests.war.site.conftest import small_scenario
from tests.war.ui.site_master import (
    close_dialog,
    meanwhile,
    menu_item,
    open_dialog,
    phone_of,
    scan_code,
    turn_on,
)
from voevoda.cli import run
from voevoda.site import networks
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.links import store_site
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.ui.site import dialog as dialog_module
from voevoda.war.ui.site import local_site


@pytest.fixture
def master(sit, tmp_path):
    Campaign.create(tmp_path / "game.voevoda", *scenario_from_file(small_scenario())).close()
    return sit(tmp_path / "game.voevoda")


@pytest.fixture
def red(master):
    """Red's phone, with the site on and the master back at the desk."""
    close_dialog(master, turn_on(master))
    master.desk.form.field.setFocus()
    return phone_of(master, "faction", "red")


def cards_in(master):
    return [write_card(card) for card in master.campaign.draft.cards.values()]


def test_it_is_off_and_out_of_sight_until_it_is_turned_on(master):
    close_dialog(master, open_dialog(master))
    assert "Phones" not in master.text()
    assert not master.window.session.is_serving


def test_after_a_restart_the_master_is_reminded_of_it_until_it_is_on_again(sit, master):
    close_dialog(master, turn_on(master))
    master.window.session.site.turn_off()
    again = sit(master.campaign.path)
    assert "The site for phones is off." in again.text()
    close_dialog(again, turn_on(again, helper="Oleg"))
    assert "The site for phones is off." not in again.text()
    again.window.set_language("ru")
    again.settle()
    assert again.window.session.alert == ""


def test_the_dialog_lists_who_is_connected_and_withdraws_a_link(master, monkeypatch):
    dialog = turn_on(master)
    miller = phone_of(master, "person", "miller")
    assert scan_code(master, dialog, "mill") == miller.link
    assert meanwhile(master, miller.get).status == 200
    master.window.session.site.look_round()
    assert dialog.table.item(0, 2).text() == "● 127.0.0.1"
    monkeypatch.setattr(QMessageBox, "question", lambda *_arguments: QMessageBox.StandardButton.Yes)
    master.click(dialog.card.withdraw_button)
    assert meanwhile(master, miller.get).status == 404
    master.click(dialog.card.renew_button)
    assert scan_code(master, dialog, "mill") != miller.link


def test_a_taken_port_is_explained_in_the_dialog(master):
    dialog = open_dialog(master)
    dialog.network.setCurrentIndex(dialog.network.findData("127.0.0.1"))
    with socket.create_server(("127.0.0.1", 0)) as other:
        dialog.port.setValue(other.getsockname()[1])
        master.click(dialog.switch_button)
    assert "is taken by another program" in dialog.message.text()


def test_no_network_and_a_changed_address_are_explained(master, monkeypatch):
    site = master.window.session.site
    site.change(replace(site.record, host="192.168.43.7"))
    monkeypatch.setattr(dialog_module, "networks", list)
    assert "is on no network" in open_dialog(master).message.text()
    monkeypatch.setattr(dialog_module, "networks", lambda: [networks.Network("192.168.43.9", "Wi-Fi")])
    assert "Last time the address was 192.168.43.7" in open_dialog(master).message.text()


def test_a_lost_address_raises_an_alert_until_it_is_back(master, red, monkeypatch):
    for has_address in (False, True):
        monkeypatch.setattr(local_site, "has_address", lambda _address, answer=has_address: answer)
        master.window.session.site.look_round()
        assert ("no longer has the address" in master.text()) != has_address


def test_an_order_shows_at_once_and_leaves_the_typing_alone(master, red):
    master.type("T1 A")
    meanwhile(master, red.send, "L1: A2")
    assert "L1 ← Red" in master.text()
    assert "1 card in" in master.text()
    master.type("3\n")
    assert cards_in(master) == ["L1: A2", "T1: A3"]


def test_a_purchase_by_phone_leaves_an_open_question_alone(master, red):
    master.type("T1 A3\nT1 A5\n")
    purchase = {"faction": "red", "person": "miller", "action": "A", "texts": {"code": "L9"}}
    meanwhile(master, lambda: phone_of(master, "helper", "1").post("/counter", turn=1, answers=purchase))
    assert "This card is already in" in master.text()
    master.type("\nL9 A2\n")
    assert cards_in(master) == ["T1: A5", "L9: A2"]


def test_a_card_is_not_stored_for_a_unit_that_a_helper_has_just_disbanded(master, red):
    master.type("L2 A2\nL2 B1\n")
    disband = {"faction": "red", "person": "miller", "action": "D"}
    meanwhile(master, lambda: phone_of(master, "helper", "1").post("/counter", turn=1, answers=disband))
    master.press("Return")
    assert "L2 is not in play" in master.text()
    assert cards_in(master) == []


@pytest.mark.parametrize(("key", "card"), [("Left", "L1: A2"), ("Right", "L1: B1")])
def test_the_master_chooses_between_two_cards(master, red, key, card):
    master.type("L1 A2\n")
    meanwhile(master, red.send, "L1: B1")
    master.follow("L1", after="Two cards")
    assert "Before:  L1: A2\nNow:  L1: B1 · by phone: Red" in master.text()
    master.press(key)
    assert cards_in(master) == [card]
    assert "Two cards" not in master.text()
    master.press("Ctrl+Z")
    assert "Two cards" in master.text()


def test_the_commit_warns_of_two_cards(master, red):
    master.type("L1 A2\n")
    meanwhile(master, red.send, "L1: B1")
    master.press("Ctrl+4", "Ctrl+Return")
    assert "Two cards came for: L1." in master.text()


def test_a_turn_that_has_changed_under_the_question_is_not_committed_unseen(master, red):
    master.press("Ctrl+4", "Ctrl+Return")
    meanwhile(master, red.send, "L1: B1")
    master.press("Return")
    assert master.campaign.turn == 1
    assert "Look again, then commit" in master.text()
    master.press("Ctrl+Return", "Return")
    assert master.campaign.game.state.units["L1"].at == "B1"


def test_a_card_that_comes_under_the_question_of_replacing_is_asked_about_too(master, red):
    master.type("L1 A2\nL1 wait\n")
    meanwhile(master, red.send, "L1: B1")
    master.press("Return")
    assert "Before:  L1: B1 ← Red March" in master.text()
    assert cards_in(master) == ["L1: B1"]


def test_ctrl_z_takes_back_the_masters_own_card_and_the_menu_a_phones(master, red):
    master.type("T1 A3\n")
    meanwhile(master, red.send, "L1: A2")
    master.press("Ctrl+Z", "Ctrl+Z")
    assert cards_in(master) == ["L1: A2"]
    menu_item(master, "Undo the last entry by phone").trigger()
    assert cards_in(master) == []


def test_the_resolver_follows_but_not_under_an_open_ruling(master, red):
    master.press("Ctrl+4")
    meanwhile(master, red.send, "L1: A2")
    master.wait_until(lambda: "L1" in master.resolver.player.timeline.turn.cards)
    master.open_tab("Steps")
    master.press("Home", "Right", "Right", "R")
    form = master.resolver._rulings.form
    assert form is not None
    meanwhile(master, red.send, "L2: B1")
    master.screen._refresh_for_arrivals()
    assert master.resolver._rulings.form is form


def test_with_secrets_off_the_dialog_closes_and_arrivals_are_not_told(master):
    turn_on(master)
    master.press("F9")
    meanwhile(master, phone_of(master, "faction", "blue").send, "T2: A4")
    assert "http" not in master.text()
    assert "T2" not in master.text()
    assert not master.window.session.may_undo


def test_a_phone_waits_for_a_blocking_task(master, red):
    holder = master.window.session.site._holder
    seen_by_task = []

    def long_work():
        while not holder._queue:
            time.sleep(0.001)
        time.sleep(0.1)  # the window is running, and could store the card
        return cards_in(master)

    master.window.tasks.run(long_work, seen_by_task.append)
    assert meanwhile(master, red.send, "L1: A2").status == 200
    assert seen_by_task == [[]]


def test_the_site_outlives_a_change_of_theme_and_ends_with_the_campaign(master, red, monkeypatch):
    master.window.set_dark(dark=True)
    master.settle()
    meanwhile(master, red.send, "L1: A2")
    assert "L1 ← Red" in master.text()
    for answer in (QMessageBox.StandardButton.No, QMessageBox.StandardButton.Yes):
        assert meanwhile(master, red.get).status == 200
        monkeypatch.setattr(QMessageBox, "question", lambda *_arguments, answer=answer: answer)
        master.press("Ctrl+W")
    with pytest.raises(ConnectionError):
        red.get()


@pytest.mark.parametrize("paper", ["a4", "roll58"])
def test_a_slip_carries_its_persons_link_and_a_new_link_corrects_no_paper(master, red, tmp_path, paper, capsys):
    site = master.window.session.site
    site.change(replace(site.record, links_on_slips=True))
    printing = ["print", str(master.campaign.path), "--out", str(tmp_path / "slip.pdf")]
    assert run([*printing, "--person", "miller", "--paper", paper]) == 0
    document = pypdfium2.PdfDocument((tmp_path / "slip.pdf").read_bytes())
    codes = zxingcpp.read_barcodes(document[0].render(scale=203 / 72).to_pil())
    document.close()
    assert [code.text for code in codes] == [phone_of(master, "person", "miller").link]
    store_site(master.campaign.log.store, site.record.with_all_links_renewed())
    run([*printing, "--corrected"])
    assert "Nothing that was printed has changed." in "".join(capsys.readouterr())
