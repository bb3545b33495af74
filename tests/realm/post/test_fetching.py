"""What the post office does with the mail that it finds, through real servers."""

import io
import json
import zipfile
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

from tests.mail.servers import text_of, zip_of
from tests.realm.post.letters import FIRST, SECOND, orders, standing
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.post import replies

LETTERS = Path(__file__).parent.parent / "files" / "letters"


def test_a_letter_is_stored_and_checked_once_and_stays_unread(game, post, cli):
    letter = post.write(FIRST, "Hello!\n\n" + orders("TAKS 5"))
    post.write(SECOND, orders("ПРАВИТЕЛЬ Ольга", state=2))
    assert "Orders from Upland (1)." in cli.run("mail", game)
    assert "There is no new mail." in cli.run("mail", game)
    assert standing(game) == {"1": "TAKS 5", "2": "ПРАВИТЕЛЬ Ольга"}
    (check,) = post.received(FIRST)
    assert "Nearest: TAX" in text_of(check)
    assert check["In-Reply-To"] == letter["Message-ID"]
    assert check["Auto-Submitted"] == "auto-replied"
    assert "приказы" in text_of(post.received(SECOND)[0])
    with post.imap() as imap:
        imap.select(readonly=True)
        assert imap.search(None, "UNSEEN")[1] == [b"1 2"]


def test_of_letters_with_one_date_the_last_to_come_stands(game, post, cli):
    date = format_datetime(datetime.now(UTC) - timedelta(minutes=1))
    for leader in ("Zoya", "Maria", "Anna"):
        post.write(FIRST, orders(f"LEADER {leader}"), headers={"Date": date})
    post.write(FIRST, orders("LEADER Old"), headers={"Date": "1 Jan 2020 10:00:00 +0000"})
    cli.run("mail", game)
    assert standing(game) == {"1": "LEADER Anna"}
    assert "Orders with a later date stand" in text_of(post.received(FIRST)[-1])


def test_a_check_goes_only_to_the_states_own_address(game, post, cli):
    post.write("other@example.org", orders("TAKS 5"), headers={"Reply-To": "third@example.org"})
    cli.run("mail", game)
    assert "They were sent from other@example.org" in text_of(post.received(FIRST)[0])
    (receipt,) = post.received("other@example.org")
    assert "Upland" not in text_of(receipt)
    assert "TAKS" not in text_of(receipt)
    assert post.received("third@example.org") == []


def test_a_refusal_is_answered_and_shown_until_good_orders_follow(game, post, cli):
    post.write(FIRST, orders())
    post.write(FIRST, orders("LEADER Anna", password="zzzzzzz9"))
    cli.run("mail", game)
    refusal = text_of(post.received(FIRST)[1])
    assert "password is wrong" in refusal
    assert "zzzzzzz9" not in refusal
    assert "orders are in · a letter is refused" in cli.run("state", game, 1)
    assert "Its earlier orders stand." in cli.run("resolve", game)
    post.write(FIRST, orders("LEADER Anna"))
    assert "refused" not in cli.run("mail", game)


def test_a_strangers_refused_letter_does_not_hide_a_late_one(game, post, cli):
    cli.run("deadline", game, "01.01.2020 12:00")
    post.write(FIRST, orders())
    post.write("stranger@example.org", orders(password="zzzzzzz9"))
    cli.run("mail", game)
    assert "a late letter waits, a letter is refused" in cli.run("state", game, 1)
    assert "a late letter" in cli.run("resolve", game)


def test_a_stranger_is_not_told_who_is_playing(game, post, cli):
    post.write("stranger@example.org", f"MODE compact\nEMAIL {FIRST}")
    cli.run("mail", game)
    assert "already has" not in text_of(post.received("stranger@example.org")[0])


def test_a_new_mailbox_becomes_the_address_for_orders(vale, post, cli):
    cli.run("data", vale, "--address", "old@example.org")
    post.give_to(vale)
    with RealmCampaign(vale) as campaign:
        assert campaign.game.world.address == post.address


def test_no_robot_is_answered_and_no_automatic_reply_is_obeyed(game, post, cli):
    wrong = orders(password="zzzzzzz9")
    post.write(FIRST, orders("LEADER Away"), headers={"Auto-Submitted": "auto-replied"})
    post.write(FIRST, orders("LEADER Away"), subject="Автоответ: vale")
    post.write(FIRST, wrong, headers={"Return-Path": "<>"})
    post.write("list@example.org", wrong, headers={"List-Id": "<games.example.org>"})
    post.write("MAILER-DAEMON@example.org", orders("LEADER Bounce"))
    post.write("no-reply@example.org", wrong)
    post.write(post.address, wrong)
    post.write(SECOND, orders("LEADER Script", state=2), headers={"Auto-Submitted": "auto-generated"})
    cli.run("mail", game)
    assert post.received() == []
    assert standing(game) == {"2": "LEADER Script"}


def test_replies_to_one_address_are_limited_but_its_checks_still_go(game, post, cli, monkeypatch):
    monkeypatch.setitem(replies.MOST_TO_AN_ADDRESS, "answer", 2)
    for _attempt in range(4):
        post.write(FIRST, orders(password="zzzzzzz9"))
    post.write(FIRST, orders())
    assert "too many replies today" in cli.run("mail", game)
    assert ["No fault" in text_of(message) for message in post.received(FIRST)] == [False, False, True]


def test_other_mail_and_another_games_are_neither_answered_nor_kept(game, post, cli):
    long_ago = datetime.now(UTC) - timedelta(days=400)
    post.put(f"From: {FIRST}\n\n{orders('LEADER Ancient')}".encode(), arrived=long_ago)
    post.write("aunt@example.org", "Dear nephew, the plums are ripe.\nEMAIL me soon")
    post.write(FIRST, orders(game="north"))
    post.write(FIRST, orders(game="vale2"))
    post.write("new@example.org", "GAME north\nMODE compact\nPASSWORD short")
    assert "There is no new mail." in cli.run("mail", game)
    assert post.received() == []
    assert b"aunt" not in game.read_bytes()


def test_a_players_slips_are_answered_and_a_plain_letter_is_only_named(game, post, cli):
    post.write(FIRST, orders(game="vael"))
    post.write(FIRST, "LEADER Olga\nEND")
    post.write(FIRST, "When is the next turn?")
    output = cli.run("mail", game)
    assert "a letter with no orders" in output
    assert ["first line must be" in text_of(message) for message in post.received(FIRST)] == [True, True]


def test_a_renumbered_mailbox_is_not_answered_again(game, post, cli):
    post.write(FIRST, orders())
    cli.run("mail", game)
    with post.imap() as imap:
        imap.create("&BBgEMwRABDA-")
        imap.select()
        imap.copy("1", "&BBgEMwRABDA-")
    cli.run("mailbox", game, "--folder", "Игра")
    assert "There is no new mail." in cli.run("mail", game)
    assert len(post.received()) == 1


def test_a_late_letter_waits_for_the_master_whatever_its_date_says(game, post, cli):
    cli.run("deadline", game, f"{datetime.now() - timedelta(hours=1):%d.%m.%Y %H:%M}")
    yesterday = format_datetime(datetime.now(UTC) - timedelta(days=1))
    post.write(FIRST, orders(), headers={"Date": yesterday})
    post.write(SECOND, orders(state=2))
    assert "1. Upland (1): a late letter" in cli.run("mail", game)
    assert standing(game) == {}
    assert "a late letter" not in cli.run("mail", game, "--take", 1, "--leave", 2)
    assert standing(game) == {"1": "LEADER Olga"}
    check, news = post.received(FIRST)
    assert "came after the deadline" in text_of(check)
    assert news["Subject"] == "vale: your orders are taken"
    assert len(post.received(SECOND)) == 2


def test_an_old_report_is_sent_at_once_and_replaces_no_orders(game, post, cli):
    cli.run("resolve", game, "--commit")
    post.write(FIRST, orders(turn=2))
    post.write(FIRST, orders("RESEND 0", turn=1))  # whoever has missed a report does not know the turn
    post.write(FIRST, orders("RESEND 9", turn=2))
    cli.run("mail", game)
    _report, _check, copy, refusal = post.received(FIRST)
    with zipfile.ZipFile(io.BytesIO(zip_of(copy))) as archive:
        assert json.loads(archive.read("report.json"))["after_turn"] == 0
    assert "There are reports on turns 0 to 1." in text_of(refusal)
    assert standing(game) == {"1": "LEADER Olga"}


def test_applications_wait_are_answered_and_bring_the_first_report(game, post, cli):
    post.put((LETTERS / "application-spaced.eml").read_bytes())
    post.put((LETTERS / "application-in-prose.eml").read_bytes())
    post.write("bad@example.org", "MODE compact\nPASSWORD short")
    post.write("anna@example.org", "MODE compact\nCOUNTRY Old")
    post.write("anna@example.org", "MODE compact\nCOUNTRY Annia")
    output = cli.run("mail", game)
    assert "> Прошу принять меня" in output
    assert "sokol123" not in output
    assert "A password is 8" in text_of(post.received("bad@example.org")[0])
    assert post.received("ivan@example.org") == []
    cli.run("mail", game, "--take", "all")
    assert [state["name"] for state in cli.json("show", game)["states"].values()][2:] == ["Полоцк", "Annia"]
    _receipt, report = post.received("petr@example.org")
    with zipfile.ZipFile(io.BytesIO(zip_of(report))) as archive:
        assert json.loads(archive.read("report.json"))["password"] == "volk1234"


def test_a_letter_for_a_turn_that_was_taken_back_waits_for_it(game, post, cli):
    cli.run("resolve", game, "--commit")
    cli.run("undo", game)
    post.write(FIRST, orders(turn=2))
    post.write(SECOND, orders(state=2))
    cli.run("mail", game)
    assert post.received(FIRST) == []
    cli.run("resolve", game, "--commit")
    cli.run("mail", game)
    assert standing(game) == {"1": "LEADER Olga"}
    assert len(post.received(SECOND)) == 2
