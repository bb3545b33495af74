"""Prints a campaign's tick cards with the command, cuts them out of the PDF, and marks them as players would."""

import json

import numpy as np
import pypdfium2

from tests.scanning.pens import SCALE, Hand
from tests.scanning.photographs import as_jpeg, photograph
from voevoda.cli import run


class PaperCard:
    """One card that has been cut out. Its rectangles are in millimetres from its own corner."""

    def __init__(self, marks, page):
        left, top, width, height = marks["rect"]
        self.unit = marks["unit"]
        rows = slice(round(top * SCALE), round((top + height) * SCALE))
        self.pixels = page[rows, round(left * SCALE) : round((left + width) * SCALE)].copy()
        self.boxes = {(box["phase"], box["action"]): _moved(box["rect"], left, top) for box in marks["boxes"]}
        self.write_in = _moved(marks["write_in"][0]["rect"], left, top)

    def tick(self, actions, dice, shape=None):
        """Mark an action in each phase, or none where it is empty, and return the hand that did so."""
        hand = Hand(self.pixels, dice)
        for phase, action in enumerate(actions, start=1):
            if action:
                hand.mark(self.boxes[phase, action], shape)
        return hand

    def any_actions(self, dice):
        """Return one of each phase's actions, by chance."""
        phases = sorted({phase for phase, _action in self.boxes})
        return [str(dice.choice([action for number, action in self.boxes if number == phase])) for phase in phases]


def print_cards(game, *options):
    """Return the cards that `voevoda print` gives with these options, by unit."""
    pdf = game.with_name("ticks.pdf")
    marks = game.with_name("ticks.json")
    assert run(["print", str(game), "--what", "ticks", "--out", str(pdf), "--marks", str(marks), *options]) == 0
    document = pypdfium2.PdfDocument(pdf.read_bytes())
    pages = [np.array(page.render(scale=SCALE * 25.4 / 72).to_pil().convert("RGB")) for page in document]
    document.close()
    return {card["unit"]: PaperCard(card, pages[card["page"] - 1]) for card in json.loads(marks.read_bytes())["cards"]}


def save_photograph(path, cards, dice, size=(1600, 1200), roughness=0.7):
    """Photograph cards as a JPEG file, and return its path."""
    path.write_bytes(as_jpeg(photograph([card.pixels for card in cards], dice, size, roughness)))
    return path


def _moved(rect, left, top):
    return rect[0] - left, rect[1] - top, rect[2], rect[3]
