"""The post office behind the real window."""

import threading
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

from tests.mail.servers import PASSWORD
from tests.realm.post.letters import FIRST, SECOND, orders
from voevoda.realm.ui.post import service
from voevoda.realm.ui.post.mailbox_dialog import MailboxDialog

LETTERS = Path(__file__).parent.parent / "files" / "letters"


def wait_for_post(master):
    master.wait_until(lambda: not master.window.session.post.is_running)


def test_a_turn_costs_the_master_at_most_three_actions(game, post, cli, sit, monkeypatch):
    players = 5
    monkeypatch.setattr(service, "POLL_MS", 300)
    passwords = {1: None, 2: None} | {number: f"secret0{number}" for number in range(3, players + 1)}
    addresses = {1: FIRST, 2: SECOND} | {number: f"player{number}@example.org" for number in range(3, players + 1)}
    for number in range(3, players + 1):
        cli.run("join", game, "--email", addresses[number], "--password", passwords[number])
    master = sit(game)
    for number in range(2, players + 1):  # the first player is silent, so the commit asks a question
        post.write(addresses[number], orders(state=number, password=passwords[number]))
    master.wait_until(lambda: len(master.campaign.draft.letters) == players - 1)
    master.press("Ctrl+4")
    master.wait_until(master.screen.resolve.commit_button.isVisible)
    master.press("Ctrl+Return", "Return")

    def reported_to():
        return [message["To"] for message in post.received() if "turn-1.zip" in message.as_string()]

    master.wait_until(lambda: len(reported_to()) == players)
    assert reported_to() == list(addresses.values())
    assert master.strokes == 3
    wait_for_post(master)


def test_the_master_works_on_while_a_server_is_slow(game, post, sit):
    post.write(FIRST, orders())
    may_answer = threading.Event()
    post.after_accepting = lambda _session, _data: may_answer.wait(60)
    master = sit(game)
    master.wait_until(lambda: post.received(FIRST) and master.campaign.draft.letters)
    master.press("Ctrl+6")
    master.screen.post.deadline.when.setFocus()
    master.type("31.12.2090 21:00\n")
    assert "are due by 31.12.2090 21:00" in master.text()
    may_answer.set()
    wait_for_post(master)
    master.screen.post.page.setFocus()
    master.press("Ctrl+Z")
    assert "1" in master.campaign.draft.letters
    assert "Another program" not in master.text()


def test_the_dialog_saves_a_mailbox_only_once_it_works(vale, post, sit):
    master = sit(vale)
    master.press("Ctrl+6")
    master.push("The mailbox…")
    dialog = master.window.findChild(MailboxDialog)
    for name, value in post.settings().items():
        dialog.fields[name].setText(value)
    dialog.password.setText("wrong")
    master.click(dialog.save_button)
    master.wait_until(lambda: "refuses the user's name" in dialog.message.text())
    assert master.campaign.post.mailbox is None
    dialog.password.setText(PASSWORD)
    master.click(dialog.save_button)
    master.wait_until(lambda: "read at" in master.text())
    assert master.campaign.game.world.address == post.address


def test_one_click_admits_all_and_prose_is_shown_beside_the_form(game, post, sit):
    for name in ("spaced", "with-logo", "in-prose"):
        post.put((LETTERS / f"application-{name}.eml").read_bytes())
    master = sit(game)
    wait_for_post(master)
    assert "waiting under Post: 3" in master.text()
    master.press("Ctrl+6")
    master.follow("Admit all the applicants")
    wait_for_post(master)
    master.follow("open the form")
    form = master.screen.post.admission
    assert "Прошу принять меня" in form.prose.toPlainText()
    master.push("Admit")
    master.wait_until(lambda: post.received("ivan@example.org"))
    wait_for_post(master)
    assert str(master.campaign.game.world.states["5"].name) == "Тмутаракань"
    assert "No letter needs you." in master.text()
    master.press("Ctrl+Z")
    assert "An application in prose" in master.text()


def test_a_failure_shows_in_the_header_and_before_the_commit(game, post, sit):
    post.give_to(game, password="wrong")
    master = sit(game)
    wait_for_post(master)
    master.press("Ctrl+4")
    master.wait_until(master.screen.resolve.commit_button.isVisible)
    wait_for_post(master)
    assert "the mail is held up" in master.text()
    assert "The mailbox has not been read yet" in master.text()


def test_with_files_alone_refusals_requests_and_standing_letters_are_shown(vale, sit, monkeypatch):
    master = sit(vale)
    for text in (orders(), orders(password="zzzzzzz9"), orders("RESEND 0", state=2)):
        QApplication.clipboard().setText(text)
        master.push("Paste a letter")
    assert "a letter is refused" in master.screen.orders.tally.item(0).text()
    master.press("Ctrl+2")
    master.push("A new one")
    assert "still stands" in master.text()
    master.press("Ctrl+6")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_arguments: str(vale.parent))
    master.follow("save the drafts")
    assert Path("2.turn-0.eml").exists()
