"""Orders as mail programs write them, through the command line."""

import base64
import io
import json
import os
import quopri
import zipfile
from email.message import EmailMessage

import pytest
from PIL import Image

from voevoda.cli import run
from voevoda.realm.campaign.campaign import RealmCampaign

SCENARIO = """
rules = "realm"
seed = 1
size = [30, 24]
states = [{ password = "parol001", email = "one@example.org" }, { password = "parol002", language = "ru" }]
"""
NAME = "Великое северное княжество Озёрное"
HEAD = "REALM north 1 parol001 1"
LONG = "ИДТИ {army} " + " ".join(["С", "Ю"] * 30)
TAIL = "КОНЕЦ\n\n-- \nОльга\n\n> REALM north 1 parol001 1\n> TAX всё 99\n"


@pytest.fixture
def game(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "north.toml").write_text(SCENARIO)
    assert run(["new", "north.voevoda", "--from", "north.toml"]) == 0
    capsys.readouterr()
    return tmp_path / "north.voevoda"


def said(capsys, *words, code=0):
    assert run(list(map(str, words))) == code, capsys.readouterr()
    out, err = capsys.readouterr()
    return out + err * (words[-1] != "--json")


def shown(game, capsys):
    return json.loads(said(capsys, "show", game, "--json"))


def mail(body, kind="text/plain", charset="utf-8", transfer="8bit", date="Fri, 25 Dec 2026 10:00:00 +0300", more=""):
    data = body.replace("\n", "\r\n").encode(charset)
    data = {"base64": base64.encodebytes, "quoted-printable": quopri.encodestring}.get(transfer, bytes)(data)
    head = f"From: =?utf-8?b?0J4=?= <one@example.org>\nDate: {date}\nContent-Type: {kind}; charset={charset}{more}\n"
    return f"{head}Content-Transfer-Encoding: {transfer}\n\n".replace("\n", "\r\n").encode() + data


def web(text):
    return "<html><head><style>p {}</style></head><body>" + "".join(
        f"<div>{line.replace(' ', '&nbsp;', 1).replace('>', '&gt;') or '<br>'}</div>\n" for line in text.split("\n")
    )


def both(text):
    message = EmailMessage()
    message["From"] = "one@example.org"
    message.set_content(text, cte="quoted-printable")
    message.add_alternative("<p>see the text</p>", subtype="html")
    message.add_attachment(b"REALM north 1 parol001 1\nCOUNTRY No\nEND", "text", "plain", filename="old.txt")
    return bytes(message)


def wrapped(text, gap):
    return "\n".join(
        f"{line[:70].rstrip()}{gap}\n{line[70:].strip()}" if len(line) > 70 else line for line in text.split("\n")
    )


WAYS = {
    "text": str.encode,
    "notepad": lambda text: ("\n" + text).replace("\n", "\r\n").encode("utf-16"),
    "text in 1251": lambda text: text.encode("cp1251"),
    "text in koi8": lambda text: text.encode("koi8-r"),
    "quoted-printable": lambda text: mail(text, transfer="quoted-printable"),
    "base64 in 1251": lambda text: mail(text, charset="windows-1251", transfer="base64"),
    "koi8": lambda text: mail(text, charset="koi8-r"),
    "a wrong charset": lambda text: mail(text, charset="windows-1251").replace(b"windows-1251", b"utf-8"),
    "html alone": lambda text: mail(web(text), "text/html", transfer="quoted-printable"),
    "html that keeps spaces": lambda text: mail(
        f'<div style="white-space: pre-wrap">{HEAD}\n</div>' + web(text[len(HEAD) :]).replace("С Ю", "С\nЮ"),
        "text/html",
    ),
    "saved as text": lambda text: f"От: Ольга\nТема: ход\n\n{text}".encode("cp1251"),
    "html with text": both,
    "flowed": lambda text: mail(wrapped(text, " "), more="; format=flowed"),
    "wrapped": lambda text: mail(wrapped(text, "")),
    "mbox": lambda text: b"From a@b Fri Dec 25 2026\n" + mail("Hello") + b"\n\nFrom a@b Fri Dec 25 2026\n" + mail(text),
}


@pytest.mark.parametrize("way", WAYS)
def test_r16_4_orders_read_alike_however_they_were_sent(game, capsys, way):
    army = next(code for code, one in shown(game, capsys)["forces"].items() if one["owner"] == "1")
    (game.parent / "in.eml").write_bytes(WAYS[way](f"{HEAD}\nСТРАНА {NAME}\n{LONG.format(army=army)}\n{TAIL}"))
    assert "2 commands for turn 1" in said(capsys, "orders", game, "in.eml")
    turn = json.loads(said(capsys, "resolve", game, "--commit", "--json"))
    obeyed = [" ".join(step["text"].split()) for step in turn["steps"] if step["step"] in ("Obeyed", "Skipped")]
    assert (obeyed, shown(game, capsys)["states"]["1"]["name"]) == ([f"СТРАНА {NAME}", LONG.format(army=army)], NAME)


@pytest.mark.parametrize(
    ("header", "cause"),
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
def test_a_bad_header_replaces_nothing_and_is_not_repeated(game, capsys, header, cause):
    (game.parent / "good.txt").write_text(f"{HEAD}\nCOUNTRY Good\nEND")
    said(capsys, "orders", game, "good.txt")
    before = game.read_bytes()
    (game.parent / "bad.txt").write_text(f"{header}\nCOUNTRY Bad\nEND")
    told = said(capsys, "orders", game, "bad.txt", code=1)
    assert ("bad.txt, line 1" in told, cause in told, "parol" in told, game.read_bytes()) == (True, True, False, before)


@pytest.mark.parametrize("order", ["abc", "cba", "bac"])
@pytest.mark.parametrize("at_once", [True, False])
def test_the_newest_orders_win_in_any_order(game, capsys, order, at_once):
    (game.parent / "a").write_bytes(mail(f"{HEAD}\nCOUNTRY New\nEND", date="25 Dec 2026 09:00:00 +0000"))
    (game.parent / "b").write_bytes(mail(f"{HEAD}\nCOUNTRY Old\nLEADER Old\nEND", date="25 Dec 2026 11:00:00 +0300"))
    (game.parent / "c").write_text(f"{HEAD}\nCOUNTRY Older\nEND")
    os.utime("c", (1e9, 1e9))
    for files in [order] if at_once else order:
        said(capsys, "orders", game, *files)
    with RealmCampaign(game) as campaign:
        assert campaign.draft.letters["1"].body == "COUNTRY New"
    said(capsys, "orders", game, "c", "--anyway")
    assert "COUNTRY Older" in said(capsys, "resolve", game)


def test_the_check_names_lines_suggests_and_stores_nothing(game, capsys):
    city = next(code for code, one in shown(game, capsys)["cities"].items() if one["owner"] == "2")
    (game.parent / "2.txt").write_text(f"REALM north 2 parol002 1\n\nTAKS {city} 5\nBUILD {city} Frm 5\nTAX {city}")
    before = game.read_bytes()
    told = said(capsys, "orders", game, "2.txt", "--check", "--replies", "out")
    for part in ("Line 3", "Nearest: TAX", "Line 4", "Farm", "Write: TAX city 0–100", "no END"):
        assert part in told
    assert "Нужно поправить 3 строки" in (game.parent / "out/2.check.txt").read_text("utf-8")
    assert game.read_bytes() == before


def test_a_password_shows_only_in_its_owners_report_and_on_request(game, capsys, qapp):
    (game.parent / "1.txt").write_text(
        f"{HEAD}\nCOUNTRY parol001\nPASSWORD=novyj001\nTAX 1; PASSWORD novyj001\nPASSWORD\nnovyj001\n"
        "parol001\nTAX parol001 5\nPASWORD novyj001\nPASSWORD novyj001\nEND"
    )
    told = said(capsys, "orders", game, "1.txt", "--replies", "out") + (game.parent / "out/1.check.txt").read_text(
        "utf-8"
    )
    for words in (
        "resolve",
        "resolve --json",
        "resolve --commit",
        "show",
        "show --json",
        "show --json --turn 1",
        "state",
    ):
        told += said(capsys, *words.split(), game)
    said(capsys, "report", game, "--out", "out", "--format", "zip")
    own, other = (b"".join(map((z := zipfile.ZipFile(f"out/{n}.zip")).read, z.namelist())).decode() for n in "12")
    assert ("parol001" in told + other, "novyj001" in told + other, "novyj001" in own) == (False, False, True)
    assert "novyj001" in said(capsys, "state", game, 1, "--show-password")
    assert "seed" not in told + own


def test_r16_5_a_report_has_every_form_and_can_be_made_again(game, capsys, qapp):
    said(capsys, "report", game, "--out", "first", "--format", "zip")
    first = zipfile.ZipFile("first/1.zip")
    facts = json.loads(first.read("report.json"))
    assert (facts["state"], facts["password"], "farm" in facts["definitions"]["buildings"]) == ("1", "parol001", True)
    assert (b'href="#wheat"' in first.read("report.html"), b"<svg" in first.read("pictures/wheat.svg")) == (True, True)
    assert "Номер державы" in zipfile.ZipFile("first/2.zip").read("report.txt").decode()
    template = first.read("orders.txt").decode().replace("\n# ", "\n").replace("Take the", "RESEND 0 #")
    (game.parent / "1.txt").write_text(template)
    assert "Line" not in said(capsys, "orders", game, "1.txt")
    said(capsys, "resolve", game, "--commit")
    said(capsys, "report", game, "--out", "second", "--format", "zip")
    second = zipfile.ZipFile("second/1.zip")
    assert (second.read("turn-0/report.html"), json.loads(second.read("report.json"))["definitions"]) == (
        first.read("report.html"),
        {},
    )
    said(capsys, "resolve", game, "--commit")
    for turn, folder in enumerate(("first", "second")):
        said(capsys, "report", game, "--out", "again", "--format", "zip", "--turn", turn)
        assert (game.parent / "again/1.zip").read_bytes() == (game.parent / folder / "1.zip").read_bytes()


def test_names_stay_text_in_a_report(game, capsys, qapp):
    city, name = next(iter(shown(game, capsys)["cities"])), "<script>x</script>{0}&"
    (game.parent / "1.txt").write_text(f"{HEAD}\nCOUNTRY {name}\nNAME {city} {name}\n{name}\nEND")
    said(capsys, "orders", game, "1.txt")
    said(capsys, "resolve", game, "--commit")
    for form in ("html", "pdf"):
        said(capsys, "report", game, "--out", ".", "--format", form)
    page = (game.parent / "1.html").read_text("utf-8")
    assert ("<script" in page, "&lt;script&gt;x" in page) == (False, True)


@pytest.mark.parametrize(("form", "size"), [("BMP", (80, 80)), ("JPEG", (600, 300)), ("GIF", (20, 20))])
def test_a_late_joiner_applies_with_an_emblem(game, capsys, qapp, form, size):
    said(capsys, "resolve", game, "--commit")
    message, picture = EmailMessage(), io.BytesIO()
    Image.new("RGB", size, "red").convert("RGB" if form == "JPEG" else "P").save(picture, form)
    message["From"] = "Olga <olga@example.org>"
    message.set_content("Здравствуйте!\nРасселение: вразброс\nСтрана: «Зелёная марка»\n")
    message.add_attachment(picture.getvalue(), "application", "octet-stream", filename=f"gerb.{form}")
    (game.parent / "in.eml").write_bytes(bytes(message))
    assert "Зелёная марка (3) · olga@example.org" in said(capsys, "join", game, "in.eml")
    assert "already has a state" in said(capsys, "join", game, "in.eml", code=1)
    emblem = Image.open(io.BytesIO(base64.b64decode(shown(game, capsys)["states"]["3"]["picture"])))
    assert (emblem.size, emblem.getpixel((40, 40))[0] > 240) == ((80, 80), True)
    said(capsys, "report", game, "--out", ".", "--format", "html")
    assert "data:image/png" in (game.parent / "3.html").read_text("utf-8")


def test_undo_keeps_the_letters_and_the_same_seed_gives_the_same_turn(game, capsys):
    said(capsys, "state", game, 2, "--steward")
    (game.parent / "1.txt").write_text(f"{HEAD}\nCOUNTRY Mine\nEND")
    said(capsys, "orders", game, "1.txt")
    turn = said(capsys, "resolve", game, "--commit")
    said(capsys, "undo", game)
    assert ("The steward gives" in turn, said(capsys, "resolve", game, "--commit")) == (True, turn)
    assert "is sound: 1 turn" in said(capsys, "check", game)
    assert "only for War" in said(capsys, "sheet", game, "x.csv", code=1)
    for name in "ab":
        said(
            capsys,
            "new",
            f"{name}.voevoda",
            "--rules",
            "realm",
            "--states",
            2,
            "--seed",
            5,
            "--title",
            "T",
            "--stewards",
        )
    assert said(capsys, "resolve", "a.voevoda", "--json") == said(capsys, "resolve", "b.voevoda", "--json")


def test_a_won_game_takes_no_more_turns(game, capsys):
    (game.parent / "short.toml").write_text("victory.last_turn = 1")
    said(capsys, "data", game, "--set", "short.toml")
    assert "The game is over" in said(capsys, "resolve", game, "--commit")
    assert "has won" in said(capsys, "resolve", game, "--commit", code=1)
    assert "last_turn = 1\n" in said(capsys, "data", game)


def test_a_files_name_gives_no_password_away(game, capsys):
    (game.parent / "REALM north 1 PAROL001 1.eml").write_bytes(b"\1\2\0\3" * 9 + b"x")
    (game.parent / "REALM north 1 parol001 1.txt").write_text(f"{HEAD}\nTAKS")
    told = said(capsys, "orders", game, *game.parent.glob("REALM*"))
    assert (told.count("REALM north 1 … 1"), "parol" in told.lower()) == (3, False)


def test_an_application_is_read_without_its_greeting_and_signature(game, capsys):
    text = "Game looks great!\n\nMODE:compact\nCountry: Nova\n\nBob\nLeader of the sales team\nEmail: b@example.org"
    (game.parent / "in.txt").write_text(text)
    assert "already has" in said(capsys, "join", game, "in.txt", "--email", "one@example.org", code=1)
    assert "Nova (3) · new@example.org" in said(capsys, "join", game, "in.txt", "--email", "new@example.org")
