"""Each report goes once, whatever happens to the game, the file, the process or the connection."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.mail.dovecot import free_ports
from tests.mail.servers import HOST, PASSWORD, text_of, zip_of
from tests.realm.post.letters import FIRST, SECOND, orders, standing
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.entries import DeedDone
from voevoda.realm.post.home import Home
from voevoda.realm.rules.model.deeds import SetFigure

ROOT = Path(__file__).parents[3]


def start_python(*words):
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (ROOT / "app", ROOT)))}
    return subprocess.Popen([sys.executable, *map(str, words)], env=variables, stdout=subprocess.PIPE, text=True)


def subjects(post, address=FIRST):
    return [message["Subject"].partition(", ")[2] for message in post.received(address)]


@pytest.fixture
def committed(game, cli):
    cli.run("resolve", game, "--commit")
    return game


@pytest.mark.parametrize("starttls", [False, True])
def test_the_command_sets_a_mailbox_and_each_state_gets_its_report_once(vale, post, cli, monkeypatch, starttls):
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{PASSWORD}\n"))
    options = [f"--{name.replace('_', '-')}={value}" for name, value in post.settings(starttls=starttls).items()]
    output = cli.run("mailbox", vale, *options)
    cli.run("deadline", vale, "2099-03-01 21:00+0500", "--every", 3)
    cli.run("resolve", vale, "--commit")
    output += cli.run("mail", vale) + cli.run("mail", vale, "--reports")
    (report,) = post.received(FIRST)
    assert "due by 04.03.2099 21:00 (UTC+05:00)" in text_of(report)
    assert zip_of(report).startswith(b"PK")
    assert len(post.received(SECOND)) == 1
    assert PASSWORD not in output
    assert [file.name for file in Path().rglob("*") if file.is_file() and PASSWORD.encode() in file.read_bytes()] == [
        "keyring.json"
    ]


def test_an_undone_commit_sends_nothing_and_a_repeated_one_only_what_differs(committed, post, cli):
    cli.run("undo", committed)
    cli.run("mail", committed)
    assert post.received() == []
    for _time in range(2):
        cli.run("resolve", committed, "--commit")
        cli.run("mail", committed)
        cli.run("undo", committed)
    assert subjects(post) == ["the report on turn 1"]
    cli.run("state", committed, 1, "--leader", "Olga")
    cli.run("resolve", committed, "--commit")
    cli.run("mail", committed)
    assert subjects(post) == ["the report on turn 1", "the report on turn 1 (corrected)"]
    assert len(post.received(SECOND)) == 1


def test_a_correction_sends_the_reports_that_it_has_changed(committed, post, cli):
    cli.run("mail", committed)
    with RealmCampaign(committed) as campaign:
        correction = campaign.begin_correction(1)
        correction.add([DeedDone(SetFigure("1", "treasury", 777))])
        campaign.accept(correction)
    cli.run("mail", committed)
    assert subjects(post) == ["the report on turn 1", "the report on turn 1 (corrected)"]


def test_after_a_kill_the_doubtful_report_waits_for_the_master_and_the_rest_go(committed, post, cli):
    with start_python("-m", "voevoda", "mail", committed) as process:
        post.after_accepting = lambda _session, _data: process.kill()
        assert process.wait(60) != 0
    post.after_accepting = None
    assert "It may have gone already" in cli.run("mail", committed, exit_code=1)
    assert len(post.received(FIRST)) == 1
    assert len(post.received(SECOND)) == 1
    cli.run("mail", committed, "--send", 1)
    first, again = post.received(FIRST)
    assert first["Message-ID"] == again["Message-ID"]


def test_a_report_that_was_cut_off_is_settled_by_the_folder_of_sent_mail(committed, post, cli):
    def file_it_and_hang_up(session, data):
        with post.imap() as imap:
            imap.append("Sent", None, None, data)
        session.transport.abort()

    post.after_accepting = file_it_and_hang_up
    assert "is lost" in cli.run("mail", committed, exit_code=1)
    post.after_accepting = None
    cli.run("mail", committed)
    assert [message["To"] for message in post.received()] == [FIRST, SECOND]


@pytest.mark.parametrize("restored_as", ["vale.voevoda", "copy.voevoda"])
def test_an_earlier_copy_is_stopped_and_once_it_takes_over_repeats_nothing(committed, post, cli, restored_as):
    backup = committed.read_bytes()
    post.write(FIRST, orders(turn=2))
    cli.run("mail", committed)
    Path(restored_as).write_bytes(backup)
    assert "--take-over" in cli.run("mail", restored_as, exit_code=1)
    cli.run("mail", restored_as, "--take-over")
    assert len(post.received()) == 3
    assert standing(Path(restored_as)) == {"1": "LEADER Olga"}


def test_the_file_that_was_taken_over_from_is_stopped(committed, cli):
    cli.run("mail", shutil.copy(committed, "copy.voevoda"), "--take-over", "--offline")
    assert "its mail is stopped" in cli.run("mail", committed, exit_code=1)


def test_two_programs_do_not_run_the_mail_at_once(committed, cli):
    with RealmCampaign(committed) as campaign, Home(campaign).locked():
        assert "Another program is running" in cli.run("mail", committed, exit_code=1)


def test_a_refused_address_holds_up_nobody_else_and_can_be_mended(committed, post, cli):
    post.refused.add(FIRST)
    assert f"The address {FIRST} is refused: No such user here" in cli.run("mail", committed, exit_code=1)
    assert len(post.received(SECOND)) == 1
    cli.run("state", committed, 1, "--email", "new@example.org")
    cli.run("mail", committed)
    assert subjects(post, "new@example.org") == ["the report on turn 1"]


def test_a_report_that_bounces_is_told_of(committed, post, cli):
    cli.run("mail", committed)
    post.write("MAILER-DAEMON@example.org", f"Undelivered.\n\nMessage-ID: {post.received(FIRST)[0]['Message-ID']}")
    assert "come back undelivered" in cli.run("mail", committed, exit_code=1)
    cli.run("mail", committed, "--send", "all")
    assert len(post.received(FIRST)) == 2


def test_each_failure_is_told_plainly_and_nothing_is_lost(committed, post, cli):
    closed = f"{HOST}:{free_ports(1)[0]}"
    failures = {
        "refuses the user's name or the password": {"password": "неверный пароль"},
        "a certificate that cannot be trusted": {"ca_file": ""},
        "does not answer": {"imap": closed, "smtp": closed},
        "has no folder “Games”": {"folder": "Games", "smtp": closed},
    }
    for words, changes in failures.items():
        post.give_to(committed, **changes)
        output = cli.run("mail", committed, exit_code=1)
        assert words in output
        assert changes.get("password", PASSWORD) not in output
    assert post.received() == []
    post.give_to(committed)
    cli.run("mail", committed)
    assert len(post.received()) == 2


def test_with_no_keyring_the_master_is_told_what_to_do(vale, cli):
    output = cli.run("mailbox", vale, "--address=a@example.org", f"--imap={HOST}", f"--smtp={HOST}", exit_code=1)
    assert "install and unlock GNOME Keyring" in output
    assert "has no mailbox" in cli.run("mail", vale, exit_code=1)


def test_with_no_mailbox_nothing_that_could_connect_is_loaded(vale):
    Path("in.txt").write_text(orders())
    script = """
import sys
sys.addaudithook(lambda event, _details: event == "socket.connect" and print("LOADED a connection"))
from PySide6.QtWidgets import QApplication
application = QApplication([])
from tests.master import Master
from voevoda.cli import run
from pathlib import Path
run(["orders", "vale.voevoda", "in.txt"])
run(["mail", "vale.voevoda", "--offline"])
master = Master(Path("vale.voevoda"))
master.press("Ctrl+6")
unwanted = {"imaplib", "smtplib", "keyring", "voevoda.mail.connection"}
print("LOADED", master.screen.place, *unwanted.intersection(sys.modules))
master.close()
"""
    with start_python("-c", script) as process:
        lines = process.communicate(timeout=100)[0].splitlines()
    assert [line for line in lines if "LOADED" in line] == ["LOADED post"]
