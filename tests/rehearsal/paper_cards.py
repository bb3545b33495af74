"""Cuts tick cards out of the pages that the window has printed, marks them as players would, and photographs them."""

import numpy as np
import pypdfium2
import zxingcpp

from tests.scanning.pens import PENS, SCALE, Hand
from tests.war.scanning.paper_cards import PaperCard, save_photograph
from voevoda.base.language import using_language
from voevoda.war.rules.orders.writer import write_action
from voevoda.war.scanning.forms import KnownCards

CARDS_IN_A_PHOTOGRAPH = 12
PHOTOGRAPH_SIZE = (4000, 3000)
CHANGED_MINDS = 3  # in a turn


def cut_out_cards(campaign, folder):
    """Return the current turn's printed cards by unit. Of two for one unit, the one that was printed later is kept."""
    known = KnownCards(campaign)
    cards = {}
    pdfs = folder.papers.glob(f"for-turn-{campaign.turn}*.pdf")
    for pdf in sorted(pdfs, key=lambda path: path.stat().st_mtime):
        for page in _pages_of(pdf):
            for code in zxingcpp.read_barcodes(page, formats=zxingcpp.BarcodeFormat.QRCode):
                if layout := known.layout_of(code.bytes):  # a person's slip has a code too
                    cards[layout.unit] = _cut_out(page, layout, code.position.top_left)
    return cards


def _pages_of(pdf):
    document = pypdfium2.PdfDocument(pdf.read_bytes())
    for page in document:
        yield np.array(page.render(scale=SCALE * 25.4 / 72).to_pil().convert("RGB"))
    document.close()


def _cut_out(page, layout, corner_of_code):
    left = corner_of_code.x / SCALE - layout.code[0]
    top = corner_of_code.y / SCALE - layout.code[1]

    def on_page(rect):
        return rect[0] + left, rect[1] + top, rect[2], rect[3]

    marks = {
        "unit": layout.unit,
        "rect": (left, top, *layout.size),
        "boxes": [{"phase": box.phase, "action": box.action, "rect": on_page(box.rect)} for box in layout.boxes],
        "write_in": [{"rect": on_page(layout.write_in)}],
    }
    return PaperCard(marks, page)


def photograph_cards(cards, papers, folder, turn):
    """Mark each card on its paper, and return the paths of the photographs of them all."""
    dice = np.random.default_rng(turn)
    for number, card in enumerate(cards):
        _mark(papers[card.head], card, dice, has_changed_mind=number < CHANGED_MINDS)
    # One tall card among short ones would make them all small in their picture.
    marked = sorted((papers[card.head] for card in cards), key=lambda paper: len(paper.pixels))
    paths = []
    for start in range(0, len(marked), CARDS_IN_A_PHOTOGRAPH):
        path = folder.photographs / f"IMG_{turn}{len(paths) + 1:03}.jpg"
        paths.append(save_photograph(path, marked[start : start + CARDS_IN_A_PHOTOGRAPH], dice, PHOTOGRAPH_SIZE))
    return paths


def _mark(paper, card, dice, *, has_changed_mind):
    """Tick what has a box, and write the rest in. One who has changed their mind first crosses another box out."""
    with using_language("en"):
        wanted = list(enumerate(map(write_action, card.actions), start=1))
    if has_changed_mind:
        first_choice = next(box for box in paper.boxes if box not in wanted)
        Hand(paper.pixels, dice, PENS["blue pen"]).cross_out(paper.boxes[first_choice])
    hand = Hand(paper.pixels, dice)
    for box in wanted:
        if box in paper.boxes:
            hand.mark(paper.boxes[box])
    if any(box not in paper.boxes for box in wanted):
        hand.write(paper.write_in)
