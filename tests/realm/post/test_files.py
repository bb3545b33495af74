"""Letters and applications in files, with no mailbox."""

import shutil
from datetime import UTC, datetime
from email import message_from_bytes
from pathlib import Path

import pytest

from tests.realm.cli.test_mail import as_eml
from tests.realm.post.letters import orders, standing
from voevoda.api import Campaign, RefusalError
from voevoda.base import wall_clock
from voevoda.base.language import Name
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.applications import applicants_in
from voevoda.realm.files.emblem import make_emblem
from voevoda.realm.files.mail import pasted_mail, read_fetched, read_mails
from voevoda.realm.files.own_words import find_orders
from voevoda.realm.rules.model.world import World

LETTERS = Path(__file__).parent.parent / "files" / "letters"
HEADER = "REALM vale 1 aaaaaaa1 1"


def found_in(data):
    return find_orders(read_fetched(data, datetime.now(UTC)))


@pytest.mark.parametrize(
    ("file", "field", "value"),
    [
        ("greeting.eml", "name", "Заречье"),
        ("under-a-quote.eml", "name", "Заречье"),
        ("latin-1.eml", "name", "Château d'Été"),
        ("html-table.eml", "leader", "Olga"),
        ("escaped-from.mbox", "name", "Green March"),
    ],
)
def test_r16_4_these_letters_are_obeyed(vale, cli, file, field, value):
    cli.run("orders", vale, LETTERS / file)
    with RealmCampaign(vale) as campaign:
        assert str(getattr(campaign.preview().state.states["1"], field)) == value


@pytest.mark.parametrize(
    ("text", "content_type"),
    [
        (f"CAUTION: outside sender\n-----\nRealm of mine is fine\n{HEADER}\nLEADER Olga\nEND", "text/plain"),
        (f"{HEADER}\n> LEADER Old\nLEADER Olga\n  > END\nEND", "text/plain"),
        (f"{HEADER}\nLEADER Olga\n> quoted\nLEADER Old", "text/plain"),
        (
            f"<blockquote><pre>old\n{HEADER}\nLEADER Old\nEND</pre></blockquote>{HEADER}<br>LEADER Olga<br>END",
            "text/html",
        ),
        (f"<h4>{HEADER}</h4><table><tr><td><p>LEADER</p></td><td><p>Olga</p></td></tr></table>END", "text/html"),
        (f"<table><tr><td>Hello<br>{HEADER}<br>LEADER Olga<br>END</td><td></td></tr></table>", "text/html"),
    ],
)
def test_r16_4_orders_are_found_among_banners_quotes_and_tables(text, content_type):
    assert found_in(as_eml(text, content_type)).body.strip() == "LEADER Olga"


@pytest.mark.parametrize("quote", ["> ", "-----Original Message-----\n", "____\nОт: Ольга\nОтправлено: вчера\n\n"])
def test_r16_4_orders_that_are_only_quoted_are_not_obeyed(quote):
    assert found_in(as_eml(f"Thanks!\n\n{quote}{HEADER}\nLEADER Old\nEND")).header is None


@pytest.mark.parametrize(
    ("name", "written_in", "named"),
    [
        ("Größe Ærø", "latin-1", "iso-8859-1"),
        ("Œuvre", "cp1252", "iso-8859-1"),
        ("Łódź", "iso-8859-2", "iso-8859-2"),
        ("Заречье", "mac-cyrillic", "x-mac-cyrillic"),
        ("Заречье", "cp1251", "iso-8859-1"),
        ("Château", "utf-8", "iso-8859-1"),
    ],
)
def test_a_letter_is_read_in_its_charset_unless_that_cannot_be(name, written_in, named):
    data = as_eml(f"{HEADER}\nCOUNTRY {name}\nEND", charset=written_in).replace(written_in.encode(), named.encode())
    assert found_in(data).body == f"COUNTRY {name}"


def test_a_wrong_password_gets_a_reply_that_gives_nothing_away(vale, cli):
    cli.run("orders", vale, LETTERS / "wrong-password.eml", "--replies", "out", exit_code=1)
    reply = Path("out/one@example.org.refused.txt").read_text("utf-8")
    assert "пароль" in reply
    assert [secret for secret in ("Upland", "aaaaaaa1", "zzzzzzz9") if secret in reply] == []
    assert "a letter is refused" in cli.run("state", vale)


def test_letters_that_were_taken_are_passed_over_and_a_skipped_file_is_named(vale, cli):
    Path("in").mkdir()
    Path("in/old.eml").write_bytes(as_eml(orders("LEADER Old"), date="24 Dec 2026 10:00:00 +0000"))
    shutil.copy(LETTERS / "greeting.eml", "in")
    shutil.copy(LETTERS / "wrong-password.eml", "in")
    assert "old.eml: passed over" in cli.run("orders", vale, "in")
    assert "old.eml" not in cli.run("orders", vale, "in")
    cli.run("resolve", vale, "--commit")
    Path("in/turn.msg").write_bytes(b"\xd0\xcf\x11\xe0")
    output = cli.run("orders", vale, "in")
    assert ".eml" not in output
    assert "turn.msg: Outlook's own format is not read" in output
    Path("again.txt").write_text(orders("СТРАНА Заречье"), encoding="utf-8")
    assert "for turn 1, and the game is at turn 2" in cli.run("orders", vale, "again.txt", exit_code=1)


def test_a_late_file_is_listed_and_can_be_taken(vale, cli):
    cli.run("deadline", vale, "2026-12-25 09:00+0000")
    assert "Upland (1): a late letter" in cli.run("orders", vale, LETTERS / "greeting.eml")
    assert "a late letter waits" in cli.run("state", vale)
    cli.run("mail", vale, "--take", "all")
    assert standing(vale) == {"1": "СТРАНА Заречье"}


def test_a_request_in_a_file_is_answered_and_replaces_no_orders(vale, cli):
    cli.run("orders", vale, LETTERS / "greeting.eml")
    Path("ask.txt").write_text(orders("ПОВТОР 0"), encoding="utf-8")
    cli.run("orders", vale, "ask.txt", "--replies", "out")
    assert [file.name for file in Path("out").iterdir()] == ["1.turn-0.zip"]
    assert standing(vale) == {"1": "СТРАНА Заречье"}


def test_a_commit_moves_the_deadline_on_to_one_that_leaves_time(vale, cli, monkeypatch):
    cli.run("deadline", vale, "2030-01-01 21:00+0300", "--every", 7)
    monkeypatch.setattr(wall_clock, "now", lambda: datetime(2030, 1, 8, 12, tzinfo=UTC))
    with Campaign(vale) as campaign:
        campaign.resolve(commit=True)
        assert "15.01.2030 21:00 (UTC+03:00)" in campaign.report("1")
    assert "is not a date and a time" in cli.run("deadline", vale, "soon", exit_code=1)


@pytest.mark.parametrize("change", ["--steward", "--password=ccccccc3"])
def test_a_state_that_changes_hands_warns_of_its_letter(vale, cli, change):
    cli.run("orders", vale, LETTERS / "greeting.eml")
    assert "still stands" in cli.run("state", vale, 1, change)
    cli.run("state", vale, 1, "--withdraw")
    cli.run("orders", vale, LETTERS / "greeting.eml")
    assert standing(vale) == {}


def test_two_states_on_one_address_get_a_warning(vale, cli):
    assert "address of several states" in cli.run("state", vale, 2, "--email", "ONE@example.org")


# Applications


def applicants(source):
    world = World(title=Name("The Vale"), name="vale", seed="", turn=1)
    mail = read_mails([source], [])[0] if isinstance(source, Path) else pasted_mail(source, "text")
    return applicants_in(mail._replace(sender="a@example.org"), world, [])


def applications(source):
    return [applicant.application for applicant in applicants(source)]


def test_r16_6_an_application_with_empty_lines_is_read_whole():
    (found,) = applications(LETTERS / "application-spaced.eml")
    assert (found.name, found.leader, found.password, found.language) == ("Полоцк", "Всеслав", "volk1234", "ru")


@pytest.mark.parametrize(
    "text",
    [
        "Государство: Полоцк\nЛидер: Всеслав\nРазмещение: рассеянное",
        "1. Название государства — Полоцк\n\n2. Имя лидера — Всеслав\n\n3. Размещение — вразброс",
        "Страна Полоцк\n\nПравитель Всеслав\n\nРасселение вразброс\n\nИгра обещает быть славной!",
        "> Страна: Старая\nСтрана: Полоцк\nвот так\n\nЛидер: Всеслав\nРазмещение: разбросанное\n-- \nЛидер: отдела",
    ],
)
def test_r16_6_an_application_takes_the_books_words_in_any_layout(text):
    (found,) = applications(text)
    assert (found.name, found.leader, found.mode) == ("Полоцк", "Всеслав", "scattered")


def test_r16_6_the_emblem_is_the_attachment_and_not_the_signatures_logo():
    message = message_from_bytes((LETTERS / "application-with-logo.eml").read_bytes())
    attached = next(part for part in message.walk() if part.get_filename() == "gerb.bmp")
    (found,) = applications(LETTERS / "application-with-logo.eml")
    assert found.picture == make_emblem(attached.get_payload(decode=True), "")


def test_r16_6_a_file_may_hold_several_applications(vale, cli):
    cli.run("join", vale, LETTERS / "two-applications.txt")
    assert [state["name"] for state in cli.json("show", vale)["states"].values()][2:] == ["Первая", "Вторая"]
    unlike = applications("MODE compact\nCOUNTRY Aland\nEND\n\nLEADER Bo\nMODE scattered")
    assert [(found.name, found.leader) for found in unlike] == [("Aland", ""), ("", "Bo")]


def test_an_application_in_prose_is_shown_and_admitted_only_on_the_masters_word(vale, cli):
    file = LETTERS / "application-in-prose.eml"
    assert '--name "Тмутаракань" --leader "Мстислав Храбрый"' in cli.run("join", vale, file, exit_code=1)
    assert "Тмутаракань (3)" in cli.run("join", vale, file, "--mode", "compact")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("My password is sokol123, thank you", "My password is ••••••••, thank you"),
        ("My password is sokol", "••••••••"),
        ("For a password I would like sok.l123", "••••••••"),
        ("Let sokol123 be my pasword", "••••••••"),
        ("Пароль пусть будет такой:\n\nsokol123", "••••••••"),
    ],
)
def test_a_password_in_prose_is_hidden_even_if_it_is_not_understood(written, shown):
    (found,) = applicants(f"I want to join. {written}. Goodbye!")
    assert found.prose == f"I want to join. {shown}. Goodbye!"


# From Python


def test_the_api_plays_a_realm_turn_as_the_commands_do(vale, cli):
    with Campaign(vale) as campaign:
        with pytest.warns(UserWarning, match="Nearest: TAX"):
            assert campaign.enter(orders("LEADER Olga\nTAKS 5")) == 2
        with pytest.raises(RefusalError, match="password is wrong"):
            campaign.enter(orders(password="zzzzzzz9"))
        assert campaign.resolve() == cli.json("resolve", vale)
        campaign.resolve(commit=True)
        assert campaign.show() == cli.json("show", vale)
        cli.run("report", vale, "--out", ".", "--format", "txt")
        assert campaign.report("2") == Path("2.txt").read_text("utf-8")
        with pytest.raises(RefusalError, match="only for War"):
            campaign.slip("1")
        campaign.export_rules("rules.toml")
        cli.run("data", vale, "--set", "rules.toml")
        campaign.undo()
        assert campaign.turn == 1
