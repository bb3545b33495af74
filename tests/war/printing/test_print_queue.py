"""What is offered for printing, what each paper holds, and what a correction marks."""

import zipfile

import pytest

from tests.war.games import cards_of, hand_in_cards
from tests.war.printing.common import page_pictures, page_texts, pdf_of
from voevoda.base.errors import RefusalError
from voevoda.cli import run
from voevoda.documents.text import as_text
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.printing.print_queue import Choices, PrintQueue

pytestmark = pytest.mark.usefixtures("qapp")

CHOICES = Choices()


def play(campaign, orders):
    hand_in_cards(campaign, orders)
    campaign.commit()


def correct(campaign, turn, line):
    correction = campaign.begin_correction(turn)
    correction.add([CardEntered(line, cards_of(campaign.game_at(turn), line)[0])])
    campaign.accept(correction)


def reds_paper(press, kind, choices=CHOICES):
    return press.compose_items([kind], choices, factions=["red"])[0].content


def marked(items):
    return [(item.kind, item.turn, item.owner) for item in items if item.content.heading.mark]


def test_a_correction_offers_and_marks_only_what_its_reader_would_see_changed(start):
    campaign, press = start("L1 A1, T1 A4, G1 B4")
    for orders in ("T1: A3, A4", "L1: B1"):
        play(campaign, orders)
        press.remember_printed(press.compose_items(["short", "orders", "chronicle"], CHOICES))
    assert press.compose_corrected(CHOICES) == []

    correct(campaign, 1, "T1: A5, A4")  # another way to the same place
    assert marked(press.compose_corrected(CHOICES)) == [("short", 1, "blue")]
    assert marked(press.compose_items(["short"], CHOICES, 1)) == [("short", 1, "blue")]
    assert marked(press.compose_items(["short", "orders", "chronicle"], CHOICES)) == []
    press.remember_printed(press.compose_corrected(CHOICES))
    assert press.compose_corrected(CHOICES) == []
    assert marked(press.compose_items(["short"], CHOICES, 1)) == [("short", 1, "blue")]

    correct(campaign, 2, "L1: A2")
    with Campaign(campaign.path) as again:
        shorts = [("short", 2, key) for key in press.factions(CHOICES)]
        assert sorted(marked(PrintQueue(again).compose_corrected(CHOICES))) == [
            ("chronicle", 2, ""),
            ("orders", 2, "red"),
            *shorts,
        ]


def test_the_checklist_runs_from_the_last_one_printed(start):
    campaign, press = start("L1 A1, L2 scouts B1, T1 A4, T2 bluff B4")
    assert "☐ T2 → B4 · army, Blue Coast" in as_text(reds_paper(press, "checklist"))
    press.remember_printed(press.compose_items(["checklist"], CHOICES))
    play(campaign, "L1: A2\nL2: hide")
    play(campaign, "L1: B2")
    text = as_text(reds_paper(press, "checklist"))
    assert [line.partition(" · ")[0] for line in text.splitlines() if "☐" in line][:4] == [
        "☐ L2 B1",
        "☐ L1 A1 → B2",
        "☐ A2 → Red March",
        "☐ A4 → Blue Coast",
    ]
    press.remember_printed(press.compose_items(["checklist"], CHOICES))
    assert as_text(reds_paper(press, "checklist")) == text  # after a paper jam
    correct(campaign, 2, "L1: A1")
    (offered,) = press.compose_corrected(CHOICES)
    assert as_text(offered.content).startswith("CORRECTED")
    assert "☐ L1 B2 → A1" in as_text(offered.content)


def test_a_bluff_cannot_be_told_on_wall_tokens_or_on_cards_with_no_strength(start):
    presses = [start(f"L1 {kind} A1")[1] for kind in ("3", "bluff", "scouts")]
    for kind, choices, distinct_pages in (
        ("tokens", CHOICES, 1),
        ("orders", Choices(strength=False), 1),
        ("orders", CHOICES, 3),
    ):
        pdfs = [pdf_of(reds_paper(press, kind, choices)) for press in presses]
        assert len({page_pictures(pdf)[0].tobytes() for pdf in pdfs}) == distinct_pages


def test_order_cards_go_by_owner_and_offer_the_linked_sectors(demo):
    demo.commit()
    faces = reds_paper(PrintQueue(demo), "orders").faces
    assert [face.title for face in faces] == ["L1", "L2", "L3", "L5", "X1", "Global form"]
    fleet = faces[4]
    assert len(fleet.boxes) == 3
    assert [way.code for way in fleet.ways.rows] == ["S7", "S8", "S14"]
    assert [line.lead for line in fleet.notes[0]] == ["Shores:", "Or:"]


def test_the_rules_sheet_has_this_campaigns_numbers(start):
    usual = as_text(reds_paper(start()[1], "rules"))
    house = {"settings": {"ambush": True}, "prices": {"army": 17}, "operations": {"attack": {"amount": 5}}}
    changed = as_text(reds_paper(start(**house)[1], "rules"))
    for text in ("army\u00a0—\u00a017", "+5 this turn, while the unit attacks", "hidden armies and fleets come out"):
        assert text not in usual
        assert text in changed
    assert "Rule B4+ (ruling) Two sides of strength 0" in changed
    assert "ambush =" not in changed
    assert "is a." not in changed


def test_under_fog_what_is_public_is_the_bare_map(start):
    campaign, press = start("L1 A1, T1 A4", settings={"fog": "sight"})
    play(campaign, "L1: A2")
    for kind in ("map", "poster", "checklist", "chronicle", "tokens"):
        text = " ".join(page_texts(pdf_of(reds_paper(press, kind))))
        assert [secret for secret in ("L1", "T1", "Red March") if secret in text] == [], kind


def test_the_masters_sheet_has_everything_and_is_a_job_of_its_own(demo):
    demo.commit()
    press = PrintQueue(demo)
    text = as_text(reds_paper(press, "master"))
    state = demo.game.state
    enterprises = [enterprise.name.en for county in state.counties.values() for enterprise in county.enterprises]
    expected = (*state.units, *state.cards, *enterprises, "Clash 1", "A1 A2, ")
    assert [words for words in expected if words not in text] == []
    with pytest.raises(RefusalError, match="a job of its own"):
        press.compose_items(["short", "master"], CHOICES)


def test_each_faction_reads_its_own_language_through_the_command_line(start, tmp_path):
    campaign, press = start("L1 A1", factions={"red": {"language": "ru"}, "blue": {}, "green": {}})
    press.choose(languages={"green": "ru"})
    assert run(["report", str(campaign.path), "--out", str(tmp_path), "--format", "zip"]) == 0
    for faction, word in (("red", "Начальная"), ("green", "Начальная"), ("blue", "Opening")):
        with zipfile.ZipFile(tmp_path / f"{faction}.zip") as archive:
            assert word in archive.read(f"{faction}.txt").decode()
            assert word in page_texts(archive.read(f"{faction}.pdf"))[0]
            assert (f"{faction}.cards.pdf" in archive.namelist()) == (faction == "red")


def test_a_failed_write_spoils_no_earlier_file(start, tmp_path, capsys):
    campaign, press = start("L1 A1")
    (tmp_path / "blue.txt").write_text("earlier")
    (tmp_path / "red.txt").mkdir()
    assert run(["report", str(campaign.path), "--out", str(tmp_path), "--format", "txt"]) == 1
    assert "red.txt: cannot be written: it is a folder" in capsys.readouterr().err
    assert (tmp_path / "blue.txt").read_text() == "earlier"
    assert list(tmp_path.glob(".*")) == []
    for out in (tmp_path / "none" / "cycle.pdf", campaign.path):
        assert run(["print", str(campaign.path), "--out", str(out)]) == 1
    play(campaign, "L1: A2")
    assert "From an empty wall map" in as_text(reds_paper(press, "checklist"))
    assert run(["print", str(campaign.path), "--out", str(tmp_path / "slip.pdf"), "--slip", "l1"]) == 0
    assert "L1 moves from A1 to A2" in page_texts((tmp_path / "slip.pdf").read_bytes())[0]
