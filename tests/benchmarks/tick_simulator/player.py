"""A player fills in a card, cleanly or not."""

import cv2
import numpy as np

from tests.benchmarks.tick_simulator import paper, pens, shapes
from tests.benchmarks.tick_simulator.chance import pick, pick_weighted, rotation
from tests.benchmarks.tick_simulator.stock import MARGIN, PIXELS_PER_MM

CLEAN = "clean"
OUT_OF_PICTURE = "corner out of the picture"
SPOILS = (
    "two marks",
    "crossed out",
    "crossed out and marked anew",
    "faint mark",
    "writing on the line",
    "writing elsewhere",
    "corner cut off",
    "corner covered",
    OUT_OF_PICTURE,
    "glare",
    "another turn",
    "another campaign",
    "the same unit twice",
)
# No choice of boxes says what these cards mean, so any sure reading of them is wrong.
_WITHOUT_READING = ("two marks", "writing on the line", "writing elsewhere", "another turn", "another campaign")
_CROSSINGS = (shapes.scribble, shapes.flat_scribble, shapes.struck_through, shapes.crossed_twice)


class FilledCard:
    """A card as it is handed in. `meant` is the player's action for each phase, or None if boxes cannot say it."""

    def __init__(self, dice, printed, kind, printing, *, scanned=False, in_colour=True):
        self._dice = dice
        self.printed = printed
        self.kind = kind
        self.colours = paper.print_card(dice, printed, printing)
        self.mask = paper.cut_out(dice, printed, self.colours.shape)
        self._pen = pens.choose_pen(dice, printing["tint"], dark_only=not in_colour)
        self._shape = pick_weighted(dice, shapes.MARKS)
        self.recipe = {"pen": self._pen._asdict(), "shape": self._shape.__name__}
        self.meant = [""] * printed.phases
        # Whatever spoils the card happens to this box.
        self.focus = pick(dice, printed.boxes)
        for phase in range(1, printed.phases + 1):
            if phase == self.focus.phase and kind != CLEAN:
                self._spoil()
            elif dice.random() < 0.85 and (boxes := self._boxes(phase)):
                self._choose(pick(dice, boxes))
        if kind in _WITHOUT_READING:
            self.meant = None
        self.recipe["bend"], heights = paper.bend(dice, printed, self.colours)
        self.heights = heights * 0 if scanned else heights

    def _boxes(self, phase):
        return [box for box in self.printed.boxes if box.phase == phase]

    def _choose(self, box, pen=None):
        self._mark(box, pen)
        self.meant[box.phase - 1] = box.action

    def _mark(self, box, pen=None, shape=None, smear=0):
        """Mark a box. The mark may stray, but not so far into another box that a person would wonder."""
        dice = self._dice
        others = np.array([other.centre for other in self.printed.boxes if other is not box])
        pen = pen or self._pen
        shape = shape or self._shape
        is_ring = "ring" in shape.__name__
        clear = box.side / 2 - 0.7 + pen.width / 2
        for attempt in range(40):
            place = box.centre + np.clip(dice.normal(0, 0.45, 2), -1, 1)
            turn = rotation(dice.normal(0, 0.12)) * box.side / 4 * 0.99**attempt
            strokes = [stroke @ turn + place for stroke in shape(dice)]
            points = np.concatenate(strokes)
            is_on_box = is_ring or (abs(points - box.centre).max(1) < box.side / 2 - 0.4).mean() > 0.25
            if is_on_box and abs(points[:, None] - others).max(2).min() > clear:
                break
        for stroke in strokes:
            pens.draw(dice, self.colours, pen, stroke, smear)
        self.recipe.setdefault("marked", []).append(f"{box.phase}:{box.action}")

    def _write(self, strokes, place):
        for stroke in strokes:
            pens.draw(self._dice, self.colours, self._pen, stroke + place)

    def _spoil(self):
        dice = self._dice
        self.recipe["spoiled box"] = f"{self.focus.phase}:{self.focus.action}"
        rivals = [box for box in self._boxes(self.focus.phase) if box is not self.focus] or [self.focus]
        match self.kind:
            case "two marks":
                self._mark(self.focus)
                self._mark(pick(dice, rivals), shape=pick(dice, (self._shape, self._shape, shapes.small_tick)))
            case "crossed out":
                self._cross_out(pick(dice, _CROSSINGS))
            case "crossed out and marked anew":
                self._cross_out(pick(dice, (*_CROSSINGS, shapes.blot, None)))
                self._choose(pick(dice, rivals))
            case "faint mark":
                pen = pens.faint_pen(dice)
                self.recipe["faint pen"] = pen._asdict()
                self._choose(self.focus, pen)
            case "writing on the line":
                self._write_on_line()
            case "writing elsewhere":
                self._write_elsewhere()
            case "corner cut off" | "corner covered":
                self._lose_corner()
            case _:
                self._choose(self.focus)

    def _cross_out(self, crossing):
        """Mark a box and take it back: with the shape `crossing`, or with a rubber if that is None."""
        self.recipe["crossing"] = crossing.__name__ if crossing else "rubbed out"
        if crossing:
            self._mark(self.focus)
            self._write(crossing(self._dice), self.focus.centre)
        else:
            self._mark(self.focus, self._pen._replace(strength=0.3), smear=0.25)

    def _words(self, longest):
        dice = self._dice
        height = dice.uniform(2.6, 4)
        if dice.random() < 0.3:
            self.recipe["writing"] = "a sector's code"
            return shapes.sector_code(dice, height)
        self.recipe["writing"] = "words"
        return shapes.handwriting(dice, dice.uniform(8, max(9, longest)), height)

    def _write_on_line(self):
        x, y, width, height = self.printed.write_in
        if self._dice.random() < 0.5:
            self._mark(self.focus)
        self._write(self._words(0.7 * width), (x + self._dice.uniform(0, 0.3) * width, y + 0.8 * height))

    def _write_elsewhere(self):
        """Write on the emptiest place that can be found above the line."""
        dice = self._dice
        if dice.random() < 0.5:
            self._mark(self.focus)
        strokes = self._words(22)
        width = np.concatenate(strokes)[:, 0].max()
        farthest = (self.printed.size[0] - width, self.printed.write_in[1] - 1)

        def lightness(place):
            x, y = np.int32(place * PIXELS_PER_MM)
            return self.colours[y - 4 * PIXELS_PER_MM : y, x : x + int(width * PIXELS_PER_MM)].mean()

        place = max(dice.uniform((MARGIN + 3, MARGIN + 7), farthest, (80, 2)), key=lightness)
        self.recipe["written at"] = place.round(1).tolist()
        self._write(strokes, place)

    def _lose_corner(self):
        """Choose the triangle that is cut off or covered. It often takes the marked box with it."""
        dice = self._dice
        number = int(dice.integers(4))
        corner = self.printed.corners[number]
        inward = np.sign(self.printed.corners.mean(0) - corner)
        across, down = dice.uniform(12, 34, 2) * inward
        self.lost_corner = corner + np.array([(0, 0), (across, 0), (0, down)])
        self.recipe["corner"] = ("top left", "top right", "bottom right", "bottom left")[number]
        self._choose(min(self._boxes(self.focus.phase), key=lambda box: np.hypot(*(box.centre - corner))))
        if self.kind == "corner cut off":
            _, first, second = self.lost_corner
            tear = shapes.path(dice, (first - (0, 3 * inward[1]), second - (3 * inward[0], 0)), bow=0.04)
            cv2.fillPoly(self.mask, [np.int32(np.vstack([tear, corner - 6 * inward]) * PIXELS_PER_MM)], 0)
