"""A name with letters that no font has is never printed without a warning."""

import pytest

from tests.war.printing.test_print_queue import CHOICES, play
from voevoda.base.language import Name
from voevoda.cli import run
from voevoda.documents.missing_letters import describe_missing_letters
from voevoda.war.printing.delivery import letter_warnings
from voevoda.war.printing.print_queue import Choices, PrintQueue
from voevoda.war.rules.model import deeds
from voevoda.war.text.paper_kinds import PAPER_KINDS

RARE = "\U00030edd"  # a Chinese letter so rare that a system's own fonts do not have it
NAME = f"Red {RARE} Host"
WARNING = f"“{NAME}” prints with blocks: no font here has {RARE} (U+30EDD)."
FACTIONS = {"red": {"name": NAME}, "blue": {}}


@pytest.mark.parametrize("kind", [kind for kind in PAPER_KINDS if kind != "slip"])
def test_every_kind_of_paper_warns_of_the_campaigns_title(start, kind):
    campaign, press = start("L1 A1", "K1 red attack", title=NAME, people={"ann": {"name": "Ann", "faction": "red"}})
    assert letter_warnings(press.compose_items([kind], CHOICES), campaign.game)[0] == WARNING


@pytest.mark.parametrize("kind", ["short", "orders", "checklist", "map", "chronicle", "master"])
def test_a_factions_name_is_told_once_and_whole(start, kind):
    campaign, press = start("L1 A1", factions=FACTIONS)
    play(campaign, "L1: A2")
    assert letter_warnings(press.compose_items([kind], CHOICES), campaign.game)[:-1] == [WARNING]


def test_a_name_that_is_not_on_the_paper_is_not_told(start):
    campaign, press = start("L1 A1")
    campaign.do_deeds(deeds.PlaceUnit("T1", "blue", "army", 1, "A4", name=Name(NAME)))
    assert letter_warnings(press.compose_items(["orders"], CHOICES, factions=["red"]), campaign.game) == []
    assert WARNING in letter_warnings(press.compose_items(["orders"], CHOICES, factions=["blue"]), campaign.game)


def test_the_demo_has_no_warning_in_either_language(demo):
    demo.commit()
    choices = Choices(languages={"red": "ru"})
    kinds = [kind for kind in PAPER_KINDS if kind != "master"]
    assert letter_warnings(PrintQueue(demo).compose_items(kinds, choices), demo.game) == []


def test_letters_that_are_never_seen_need_no_font():
    assert describe_missing_letters(["Łódź\u200d\u2068Ѣ\ufe0f\u2069\u00ad"], names=[]) == []


def test_a_word_that_is_no_name_is_quoted_by_itself():
    (warning, _advice) = describe_missing_letters([f"Reason: a{RARE}b won"], names=[])
    assert warning.startswith(f"“a{RARE}b”")


def test_many_names_are_counted():
    names = [f"{RARE}{number}" for number in range(8)]
    assert "3 more names have such letters." in describe_missing_letters(names, names)


@pytest.mark.parametrize(
    ("words", "warns"),
    [
        (["print", "--out", "all.pdf"], True),
        (["print", "--out", "slip.pdf", "--slip", "L1"], True),
        (["report", "--out", "."], True),
        (["report", "--out", ".", "--format", "zip"], True),
        (["report", "--out", ".", "--format", "txt"], False),
    ],
)
def test_the_command_line_warns_of_a_pdf(start, tmp_path, monkeypatch, capsys, words, warns):
    campaign, _press = start("L1 A1", factions=FACTIONS)
    play(campaign, "L1: A2")
    monkeypatch.chdir(tmp_path)
    assert run([*words, str(campaign.path)]) == 0
    assert (WARNING in capsys.readouterr().err) == warns
