"""Orders as mail programs write them."""

import base64
import os
import quopri
from email.message import EmailMessage
from pathlib import Path

import pytest

from tests.realm.cli.command_line import HEADER
from voevoda.realm.campaign.campaign import RealmCampaign

COUNTRY = "Великое северное княжество Озёрное"
LONG_ROUTE = " ".join(["С", "Ю"] * 30)
ENDING = "КОНЕЦ\n\n-- \nОльга\n\n> REALM north 1 parol001 1\n> TAX всё 99\n"
WRAP_AT = 70


def as_eml(
    body, content_type="text/plain", charset="utf-8", transfer="8bit", date="Fri, 25 Dec 2026 10:00:00 +0300", more=""
):
    """Return a message with one part. `more` is added to its Content-Type."""
    encode = {"base64": base64.encodebytes, "quoted-printable": quopri.encodestring, "8bit": bytes}[transfer]
    headers = (
        "From: =?utf-8?b?0J4=?= <one@example.org>\r\n"
        f"Date: {date}\r\n"
        f"Content-Type: {content_type}; charset={charset}{more}\r\n"
        f"Content-Transfer-Encoding: {transfer}\r\n\r\n"
    )
    return headers.encode() + encode(body.replace("\n", "\r\n").encode(charset))


def as_html(text):
    page = "<html><head><style>p {}</style></head><body>"
    for line in text.split("\n"):
        content = line.replace(" ", "&nbsp;", 1).replace(">", "&gt;")
        page += f"<div>{content or '<br>'}</div>\n"
    return page


def as_html_that_keeps_spaces(text):
    first_line = f'<div style="white-space: pre-wrap">{HEADER}\n</div>'
    other_lines = as_html(text.removeprefix(HEADER)).replace("С Ю", "С\nЮ")
    return as_eml(first_line + other_lines, "text/html")


def with_html_and_an_attachment(text):
    message = EmailMessage()
    message["From"] = "one@example.org"
    message.set_content(text, cte="quoted-printable")
    message.add_alternative("<p>see the text</p>", subtype="html")
    message.add_attachment(b"REALM north 1 parol001 1\nCOUNTRY No\nEND", "text", "plain", filename="old.txt")
    return bytes(message)


def wrapped(text, line_end):
    lines = []
    for line in text.split("\n"):
        if len(line) > WRAP_AT:
            lines += [line[:WRAP_AT].rstrip() + line_end, line[WRAP_AT:].strip()]
        else:
            lines.append(line)
    return "\n".join(lines)


def as_mbox(text):
    separator = b"From a@b Fri Dec 25 2026\n"
    return separator + as_eml("Hello") + b"\n\n" + separator + as_eml(text)


WAYS_TO_SEND = {
    "text": str.encode,
    "notepad": lambda text: ("\n" + text).replace("\n", "\r\n").encode("utf-16"),
    "text in 1251": lambda text: text.encode("cp1251"),
    "text in koi8": lambda text: text.encode("koi8-r"),
    "quoted-printable": lambda text: as_eml(text, transfer="quoted-printable"),
    "base64 in 1251": lambda text: as_eml(text, charset="windows-1251", transfer="base64"),
    "koi8": lambda text: as_eml(text, charset="koi8-r"),
    "a wrong charset": lambda text: as_eml(text, charset="windows-1251").replace(b"windows-1251", b"utf-8"),
    "html alone": lambda text: as_eml(as_html(text), "text/html", transfer="quoted-printable"),
    "html that keeps spaces": as_html_that_keeps_spaces,
    "saved as text": lambda text: f"От: Ольга\nТема: ход\n\n{text}".encode("cp1251"),
    "html with text": with_html_and_an_attachment,
    "flowed": lambda text: as_eml(wrapped(text, line_end=" "), more="; format=flowed"),
    "wrapped": lambda text: as_eml(wrapped(text, line_end="")),
    "mbox": as_mbox,
}


@pytest.mark.parametrize("way", WAYS_TO_SEND)
def test_r16_4_orders_read_alike_however_they_were_sent(game, cli, way):
    army = cli.codes_of(game, "forces", owner="1")[0]
    commands = [f"СТРАНА {COUNTRY}", f"ИДТИ {army} {LONG_ROUTE}"]
    Path("in.eml").write_bytes(WAYS_TO_SEND[way]("\n".join([HEADER, *commands, ENDING])))
    assert "2 commands for turn 1" in cli.run("orders", game, "in.eml")
    turn = cli.json("resolve", game, "--commit")
    as_read = [" ".join(step["text"].split()) for step in turn["steps"] if step["step"] in ("Obeyed", "Skipped")]
    assert as_read == commands
    assert cli.json("show", game)["states"]["1"]["name"] == COUNTRY


@pytest.mark.parametrize(
    ("header", "problem"),
    [
        ("Hello! parol001", "first line must be"),
        ("REALM north parol001 1 1", "first line must be"),
        ("REALM parol001 1 north 1", "another game"),
        ("REALM north 1 parol002 1", "password is wrong"),
        ("REALM north 7 parol001 1", "password is wrong"),
        ("REALM north 1 parol001 2", "for turn 2, and the game is at turn 1"),
        ("", "first line must be"),
    ],
)
def test_a_bad_header_replaces_nothing_and_is_not_repeated(game, cli, header, problem):
    Path("good.txt").write_text(f"{HEADER}\nCOUNTRY Good\nEND")
    cli.run("orders", game, "good.txt")
    stored = game.read_bytes()
    Path("bad.txt").write_text(f"{header}\nCOUNTRY Bad\nEND")
    output = cli.run("orders", game, "bad.txt", exit_code=1)
    assert "bad.txt, line 1" in output
    assert problem in output
    assert "parol" not in output
    assert game.read_bytes() == stored


@pytest.mark.parametrize("files", ["abc", "cba", "bac"])
@pytest.mark.parametrize("at_once", [True, False])
def test_the_newest_orders_win_in_any_order(game, cli, files, at_once):
    Path("a").write_bytes(as_eml(f"{HEADER}\nCOUNTRY New\nEND", date="25 Dec 2026 09:00:00 +0000"))
    Path("b").write_bytes(as_eml(f"{HEADER}\nCOUNTRY Old\nLEADER Old\nEND", date="25 Dec 2026 11:00:00 +0300"))
    Path("c").write_text(f"{HEADER}\nCOUNTRY Older\nEND")
    os.utime("c", (1e9, 1e9))
    if at_once:
        cli.run("orders", game, *files)
    else:
        for file in files:
            cli.run("orders", game, file)
    with RealmCampaign(game) as campaign:
        assert campaign.draft.letters["1"].body == "COUNTRY New"
    cli.run("orders", game, "c", "--anyway")
    assert "COUNTRY Older" in cli.run("resolve", game)


def test_the_check_names_lines_suggests_and_stores_nothing(game, cli):
    city = cli.codes_of(game, "cities", owner="2")[0]
    Path("2.txt").write_text(f"REALM north 2 parol002 1\n\nTAKS {city} 5\nBUILD {city} Frm 5\nTAX {city}")
    stored = game.read_bytes()
    output = cli.run("orders", game, "2.txt", "--check", "--replies", "out")
    for expected in ("Line 3", "Nearest: TAX", "Line 4", "Farm", "Write: TAX city|ALL 0–100", "no END"):
        assert expected in output
    assert "Нужно поправить 3 строки" in Path("out/2.check.txt").read_text("utf-8")
    assert game.read_bytes() == stored


def test_a_files_name_gives_no_password_away(game, cli):
    Path("REALM north 1 PAROL001 1.eml").write_bytes(b"\1\2\0\3" * 9 + b"x")
    Path("REALM north 1 parol001 1.txt").write_text(f"{HEADER}\nTAKS")
    output = cli.run("orders", game, *game.parent.glob("REALM*"))
    assert output.count("REALM north 1 … 1") == 3
    assert "parol" not in output.lower()
