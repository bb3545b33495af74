"""The files that `voevoda report` writes, and what they may show."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.realm.cli.command_line import HEADER

pytestmark = pytest.mark.usefixtures("qapp")


def unzip(path):
    """Return the content of each file in a ZIP, by its name."""
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def all_text_in(path):
    return b"".join(unzip(path).values()).decode()


def test_a_password_shows_only_in_its_owners_report_and_on_request(game, cli):
    Path("1.txt").write_text(
        f"{HEADER}\nCOUNTRY parol001\nPASSWORD=novyj001\nTAX 1; PASSWORD novyj001\nPASSWORD\nnovyj001\n"
        "parol001\nTAX parol001 5\nPASWORD novyj001\nPASSWORD novyj001\nEND"
    )
    shown_to_master = cli.run("orders", game, "1.txt", "--replies", "out")
    shown_to_master += Path("out/1.check.txt").read_text("utf-8")
    commands = ("resolve", "resolve --json", "resolve --commit", "show", "show --json", "show --json --turn 1", "state")
    for command in commands:
        shown_to_master += cli.run(*command.split(), game)
    cli.run("report", game, "--out", "out", "--format", "zip")
    own_report = all_text_in("out/1.zip")
    other_report = all_text_in("out/2.zip")
    for password in ("parol001", "novyj001"):
        assert password not in shown_to_master
        assert password not in other_report
    assert "novyj001" in own_report
    assert "novyj001" in cli.run("state", game, 1, "--show-password")
    assert "seed" not in shown_to_master
    assert "seed" not in own_report


def test_r16_5_a_report_has_every_form_and_can_be_made_again(game, cli):
    cli.run("report", game, "--out", "first", "--format", "zip")
    first = unzip("first/1.zip")
    facts = json.loads(first["report.json"])
    assert facts["state"] == "1"
    assert facts["password"] == "parol001"
    assert "farm" in facts["definitions"]["buildings"]
    assert b'href="#wheat"' in first["report.html"]
    assert b"<svg" in first["pictures/wheat.svg"]
    assert "Номер державы" in unzip("first/2.zip")["report.txt"].decode()

    # With every line of the template switched on, and the first report asked for again.
    orders = first["orders.txt"].decode().replace("\n# ", "\n").replace("Take the", "RESEND 0 #")
    Path("1.txt").write_text(orders)
    assert "Line" not in cli.run("orders", game, "1.txt")
    cli.run("resolve", game, "--commit")
    cli.run("report", game, "--out", "second", "--format", "zip")
    second = unzip("second/1.zip")
    assert second["turn-0/report.html"] == first["report.html"]
    assert json.loads(second["report.json"])["definitions"] == {}

    cli.run("resolve", game, "--commit")
    for turn, folder in enumerate(("first", "second")):
        cli.run("report", game, "--out", "again", "--format", "zip", "--turn", turn)
        assert Path("again/1.zip").read_bytes() == Path(folder, "1.zip").read_bytes()


def test_names_stay_text_in_a_report(game, cli):
    city = next(iter(cli.json("show", game)["cities"]))
    name = "<script>x</script>{0}&"
    Path("1.txt").write_text(f"{HEADER}\nCOUNTRY {name}\nNAME {city} {name}\n{name}\nEND")
    cli.run("orders", game, "1.txt")
    cli.run("resolve", game, "--commit")
    for file_format in ("html", "pdf"):
        cli.run("report", game, "--out", ".", "--format", file_format)
    page = Path("1.html").read_text("utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;x" in page
