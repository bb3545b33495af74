"""Printed cards are marked, photographed by simulation, and read with `voevoda scan`."""

import io
import lzma
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.scanning.pens import FAINT_PENCIL, PENS, SCALE, SHAPES, Hand
from tests.scanning.photographs import add_glare, crease, cut_corner, photograph
from tests.storage.undoing import undo_last_act
from tests.war.games import campaign_of, hand_in_cards
from tests.war.scanning.paper_cards import print_cards, save_photograph
from voevoda.cli import run
from voevoda.scanning import pictures
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.photos import stored_picture
from voevoda.war.rules.model import deeds
from voevoda.war.rules.orders.writer import write_card

SINGLE = (1280, 960)


def readings(cards):
    return {card["unit"]: (card["actions"], card["sure"]) for card in cards}


def stored_cards(game):
    with Campaign(game) as campaign:
        return sorted(map(write_card, campaign.draft.cards.values()))


def test_every_shape_of_mark_is_read_on_creased_cards_that_lie_any_way_up(game, scan, dice):
    cards = list(print_cards(game).values())
    wanted = {}
    for card, shape in zip(cards, SHAPES, strict=True):
        wanted[card.unit] = (card.any_actions(dice), True)
        card.tick(wanted[card.unit][0], dice, shape)
        card.pixels = crease(card.pixels, dice)
    assert readings(scan(game, save_photograph(game.with_name("a.jpg"), cards, dice, (3000, 2250)))) == wanted


def _two_marks(card, dice):
    Hand(card.pixels, dice).mark(card.boxes[1, "pillage"])


def _crossed_out(card, dice):
    Hand(card.pixels, dice, PENS["blue pen"]).cross_out(card.boxes[2, "A3"])


def _faint(card, dice):
    Hand(card.pixels, dice, FAINT_PENCIL).mark(card.boxes[2, "A3"], "tick")


def _faint_ring_along_the_box(card, dice):
    x, y, side, _height = card.boxes[2, "A3"]
    angles = np.linspace(0, 7, 30)
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * side * 0.48 + (x + side / 2, y + side / 2)
    Hand(card.pixels, dice, FAINT_PENCIL).draw([ring])


def _pale_red_ring_on_the_boxs_lines(card, dice):
    x, y, side, _height = card.boxes[2, "A3"]
    angles = np.linspace(0, 7, 30)
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * side * 0.56 + (x + side / 2, y + side / 2)
    Hand(card.pixels, dice, ((255, 221, 221), 0.5, 0.6, 0.2)).draw([ring])


def _scribbled_over_a_little_past_its_box(card, dice):
    x, y, side, _height = card.boxes[2, "A3"]
    zigzag = [(x + side * (step / 8 - 0.3), y + side * (step % 2)) for step in range(15)]
    Hand(card.pixels, dice, PENS["black pen"]).draw([zigzag])


def _written_in(card, dice):
    Hand(card.pixels, dice, PENS["pencil"]).write(card.write_in)


def _name_ringed(card, dice):
    x, y, side, _height = card.boxes[2, "A3"]
    Hand(card.pixels, dice).mark((x + side + 3, y, side, side), "ring")


def _corner_cut_off(card, _dice):
    card.pixels = cut_corner(card.pixels, corner=3)


def _glare(card, _dice):
    add_glare(card.pixels, card.boxes[2, "A3"])


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (_two_marks, "Phase 1 has more than one mark"),
        (_crossed_out, "crossed out"),
        (_faint, "faint"),
        (_faint_ring_along_the_box, "faint"),
        (_pale_red_ring_on_the_boxs_lines, "faint"),
        (_scribbled_over_a_little_past_its_box, "crossed out"),
        (_written_in, "written in"),
        (_name_ringed, "outside the boxes"),
        (_corner_cut_off, "cut off"),
        (_glare, "lare"),
    ],
)
def test_a_spoiled_card_is_not_sure_and_is_not_stored(game, scan, dice, spoil, reason):
    card = print_cards(game)["L1"]
    card.tick(["A2"], dice, "cross")
    spoil(card, dice)
    (read,) = scan(game, save_photograph(game.with_name("a.jpg"), [card], dice, SINGLE), "--enter")
    assert not read["sure"]
    assert reason in read["why"]
    assert "Not stored: L1" in scan.warnings
    assert stored_cards(game) == []


def test_a_card_whose_code_is_cut_off_is_pointed_out(game, scan, dice):
    card = print_cards(game)["L1"]
    card.pixels = cut_corner(card.pixels, corner=1, length=26)
    (read,) = scan(game, save_photograph(game.with_name("a.jpg"), [card], dice, SINGLE))
    assert read["unit"] is None
    assert not read["sure"]
    assert np.mean(read["corners"], axis=0) == pytest.approx(np.array(SINGLE) / 2, abs=100)


def test_only_enter_stores_and_a_route_that_breaks_a_rule_is_sure_but_warned_of(game, scan, dice):
    cards = print_cards(game)
    cards["L1"].tick(["", "A3"], dice)
    cards["X1"].tick(["load", "S2", ""], dice)
    picture = save_photograph(game.with_name("a.jpg"), [cards["L1"], cards["X1"], cards["T1"]], dice, (2400, 1800))
    before = game.read_bytes()
    wanted = {"L1": (["", "A3"], True), "X1": (["load", "S2", ""], True), "T1": (["", ""], True)}
    assert readings(scan(game, picture)) == wanted
    assert game.read_bytes() == before

    scan(game, picture, "--enter")
    assert stored_cards(game) == ["L1: wait, A3", "T1: wait", "X1: load, S2"]
    assert "[rule P1]" in scan.warnings
    with Campaign(game) as campaign:
        photo = campaign.draft.typed[0].photo
        assert Image.open(io.BytesIO(stored_picture(campaign.log.store, photo.picture))).size == (384, 276)
        undo_last_act(campaign)
    assert stored_cards(game) == []


def test_the_same_unit_twice_is_not_sure(game, scan, dice):
    card = print_cards(game)["L1"]
    card.tick(["A2", "A3"], dice)
    first, second = scan(game, save_photograph(game.with_name("a.jpg"), [card, card], dice))
    assert first["why"] == second["why"] == "This unit has more than one card."


def test_another_turns_card_and_another_campaigns_are_not_sure(game, scan, dice):
    picture = save_photograph(game.with_name("a.jpg"), [print_cards(game)["L1"]], dice, SINGLE)
    other = game.with_name("other.voevoda")
    campaign_of(other, "L1 A1").close()
    assert [card["why"] for card in scan(other, picture)] == ["This card is from another campaign."]
    for turn in (2, 3):  # the layouts of turns before the last are not even loaded
        with Campaign(game) as campaign:
            campaign.commit()
        assert [card["why"] for card in scan(game, picture)] == [f"This card is for turn 1, and it is now turn {turn}."]


def test_another_units_code_pasted_on_a_card_is_not_sure(game, scan, dice):
    cards = print_cards(game)
    corner = slice(0, 19 * SCALE), slice(78 * SCALE, 94 * SCALE)
    cards["L1"].pixels[corner] = cards["T1"].pixels[corner]
    cards["L1"].tick(["A2"], dice)
    (read,) = scan(game, save_photograph(game.with_name("a.jpg"), [cards["L1"]], dice, SINGLE))
    assert not read["sure"]


def test_a_card_is_read_by_the_boxes_that_it_was_printed_with(game, scan, dice):
    old = print_cards(game)["L1"]
    old.tick(["B1", "embark S1"], dice)
    with Campaign(game) as campaign:
        campaign.do_deeds(deeds.ChangeUnit("L1", at="A5", reason="a mistake"))
    assert (1, "B1") not in print_cards(game)["L1"].boxes
    picture = save_photograph(game.with_name("a.jpg"), [old], dice, SINGLE)
    assert readings(scan(game, picture)) == {"L1": (["B1", "embark S1"], True)}


def test_a_backup_from_before_the_printing_still_reads_the_cards(game, scan, dice):
    backup = Path(shutil.copy(game, game.with_name("backup.voevoda")))
    card = print_cards(game)["L2"]
    card.tick(["B3", "pillage"], dice)
    picture = save_photograph(game.with_name("a.jpg"), [card], dice, SINGLE)
    assert readings(scan(backup, picture)) == {"L2": (["B3", "pillage"], True)}


def test_a_sure_card_replaces_a_typed_one_with_a_warning(game, scan, dice):
    card = print_cards(game)["L1"]
    card.tick(["A2"], dice)
    with Campaign(game) as campaign:
        hand_in_cards(campaign, "L1: B1")
    scan(game, save_photograph(game.with_name("a.jpg"), [card], dice, SINGLE), "--enter")
    assert "This replaces the earlier card “L1: B1”" in scan.warnings
    assert stored_cards(game) == ["L1: A2"]


@pytest.mark.parametrize("paper", ["letter", "roll58", "roll80"])
def test_cards_on_other_paper_are_read(game, scan, dice, paper):
    card = print_cards(game, "--paper", paper)["L2"]
    card.tick(["A2", "embark S2"], dice)
    picture = save_photograph(game.with_name("a.jpg"), [card], dice, (1800, 1500))
    assert readings(scan(game, picture)) == {"L2": (["A2", "embark S2"], True)}


def _as_sixteen_bits(image):
    return Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)


@pytest.mark.parametrize(
    ("name", "convert"),
    [
        ("grey.png", lambda image: image.convert("L")),
        ("deep.png", _as_sixteen_bits),
        ("clear.PNG", lambda image: image.convert("RGBA")),
        ("press.jpg", lambda image: image.convert("CMYK")),
        ("mirrored.jpg", lambda image: image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)),
    ],
)
def test_a_picture_reads_the_same_however_it_was_saved(game, scan, dice, name, convert):
    card = print_cards(game)["L1"]
    Hand(card.pixels, dice, PENS["blue pen"]).mark(card.boxes[1, "A2"])
    convert(Image.fromarray(photograph([card.pixels], dice, SINGLE, 0.5))).save(game.with_name(name))
    assert readings(scan(game, game.with_name(name))) == {"L1": (["A2", ""], True)}


def test_a_yellow_marker_is_seen(game, scan, dice):
    card = print_cards(game)["L1"]
    Hand(card.pixels, dice, ((255, 235, 60), 1.5, 1.6, 0)).mark(card.boxes[1, "A2"], "stroke")
    (read,) = scan(game, save_photograph(game.with_name("a.jpg"), [card], dice, SINGLE))
    assert read["actions"] == ["A2", ""]


def test_each_page_of_a_scanners_pdf_is_read(game, scan, dice):
    cards = print_cards(game)
    cards["L1"].tick(["A2"], dice)
    cards["T1"].tick(["A5"], dice)
    first, second = (Image.fromarray(cards[unit].pixels) for unit in ("L1", "T1"))
    first.save(game.with_name("scan.pdf"), save_all=True, append_images=[second], resolution=SCALE * 25.4)
    read = scan(game, game.with_name("scan.pdf"))
    assert readings(read) == {"L1": (["A2", ""], True), "T1": (["A5", ""], True)}
    assert read[1]["file"] == "scan.pdf, page 2"


def test_an_iphones_heic_of_a_card_that_format_4_printed_is_read(tmp_path, scan):
    pytest.importorskip("pi_heif", reason="it has no wheels for Python 3.15")
    game = tmp_path / "old.voevoda"
    game.write_bytes(lzma.decompress((Path(__file__).parents[2] / "storage/formats/4.voevoda.xz").read_bytes()))
    assert readings(scan(game, Path(__file__).with_name("card.heic"))) == {"Q1": (["wait", "pillage"], True)}


def test_a_picture_with_no_card_gives_an_empty_list_and_a_warning(game, scan, dice):
    Image.fromarray(photograph([], dice, SINGLE)).save(game.with_name("table.png"))
    Image.new("RGB", (1, 1)).save(game.with_name("dot.png"))
    assert scan(game, game.with_name("table.png"), game.with_name("dot.png")) == []
    assert "table.png: no tick card was found" in scan.warnings


def _png_header(width, height):
    data = io.BytesIO()
    Image.new("1", (width, height)).save(data, "PNG")
    return data.getvalue()[:60]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a whole JPEG"),
        (b"L1: A2", "not a whole JPEG"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "not a whole JPEG"),
        (_png_header(300, 300), "not a whole JPEG"),
        (_png_header(11_000, 11_000), "more than 110 million pixels"),
        (b"%PDF-1.4 and no more", "this PDF is broken"),
    ],
    ids=["empty", "text", "heic", "cut short", "huge", "pdf"],
)
def test_a_bad_picture_is_refused_by_name(game, capsys, data, cause):
    game.with_name("bad.jpg").write_bytes(data)
    assert run(["scan", str(game), str(game.with_name("bad.jpg"))]) == 1
    message = capsys.readouterr().err
    assert "bad.jpg" in message
    assert cause in message


def test_a_pdf_with_too_many_pages_is_refused(game, capsys):
    page = Image.new("1", (8, 8))
    page.save(game.with_name("long.pdf"), save_all=True, append_images=[page] * pictures.MOST_PAGES)
    assert run(["scan", str(game), str(game.with_name("long.pdf"))]) == 1
    assert "more than the limit of 200 pages" in capsys.readouterr().err
