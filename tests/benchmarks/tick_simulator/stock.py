"""The campaigns, and the cards that they print."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2

from voevoda.cli import run
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo

PIXELS_PER_MM = 10
MARGIN = 2  # millimetres of the sheet that are kept round a card, for scissors that stray
_POINTS_PER_MM = 72 / 25.4

# Each language and paper, with its share of the pictures.
PRINTS = {
    ("ru", "a4"): 45,
    ("en", "a4"): 30,
    ("en", "letter"): 9,
    ("ru", "roll58"): 8,
    ("en", "roll80"): 8,
}


class CommandError(Exception):
    pass


class Box(NamedTuple):
    phase: int
    action: str
    centre: np.ndarray
    side: float


class PrintedCard:
    """One card of a PDF. Its places are in millimetres from the top left of its bitmap, which includes the margin."""

    def __init__(self, document, entry, paper):
        self._document = document
        self._page = entry["page"] - 1
        self._origin = np.array(entry["rect"][:2]) - MARGIN
        self.unit = entry["unit"]
        self.on_roll = paper.startswith("roll")
        self.size = np.array(entry["rect"][2:], float)
        self.corners = MARGIN + self.size * [(0, 0), (1, 0), (1, 1), (0, 1)]
        self.boxes = [self._box(box) for box in entry["boxes"]]
        self.phases = max(box.phase for box in self.boxes)
        x, y, width, height = entry["write_in"][0]["rect"]
        self.write_in = (*((x, y) - self._origin), width, height)

    def _box(self, box):
        x, y, width, height = box["rect"]
        return Box(box["phase"], box["action"], (x + width / 2, y + height / 2) - self._origin, width)

    def toner(self):
        """Return how much of each pixel a perfect printer covers, from 0 to 1."""
        # PDFium snaps thin lines to whole pixels, so the card is drawn finer than it is needed.
        fine = 2 * PIXELS_PER_MM
        page = self._document[self._page]
        page_size = np.array(page.get_size()) / _POINTS_PER_MM
        size = self.size + 2 * MARGIN
        start = np.maximum(self._origin, 0)
        right, bottom = np.maximum(page_size - self._origin - size, 0)
        crop = np.array([start[0], bottom, right, start[1]]) * _POINTS_PER_MM
        bitmap = page.render(scale=fine / _POINTS_PER_MM, crop=tuple(crop), grayscale=True)
        covered = 255 - bitmap.to_numpy().squeeze()
        x, y = (start - self._origin) * fine
        width, height = np.round(size * PIXELS_PER_MM).astype(int)
        placed = cv2.warpAffine(covered, np.float32([[1, 0, x], [0, 1, y]]), (2 * width, 2 * height))
        return cv2.resize(placed, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


class Stock:
    """The large demo with its cards on each paper, and cards that do not belong to its turn."""

    def __init__(self, folder):
        self._folder = folder
        self._documents = []
        self.game = folder / "game.voevoda"
        other_game = folder / "other.voevoda"
        for path in (self.game, other_game):
            make_demo(path, LARGE_DEMO).close()
        self.last_turn = self._print(self.game, "ru", "a4", "last-turn")
        for path in (self.game, other_game):
            command("resolve", path, "--commit")
        self.other_campaign = self._print(other_game, "ru", "a4", "other-campaign")
        self.decks = {
            (language, paper): self._print(self.game, language, paper, f"{language}-{paper}")
            for language, paper in PRINTS
        }

    def close(self):
        for document in self._documents:
            document.close()

    def _print(self, game, language, paper, name):
        pdf = self._folder / f"{name}.pdf"
        marks = self._folder / f"{name}.json"
        command("--lang", language, "print", game, "--what", "ticks", "--out", pdf, "--marks", marks, "--paper", paper)
        document = pypdfium2.PdfDocument(pdf.read_bytes())
        self._documents.append(document)
        return [PrintedCard(document, entry, paper) for entry in json.loads(marks.read_text("utf-8"))["cards"]]


def command(*words):
    """Run a command that must succeed, and return what it printed."""
    output = io.StringIO()
    errors = io.StringIO()
    with redirect_stdout(output), redirect_stderr(errors):
        code = run([str(word) for word in words])
    if code:
        raise CommandError(errors.getvalue())
    return output.getvalue()
