"""Traces one picture, again and again as the master steers. Only the work that a change touches is repeated."""

from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

import cv2
import numpy as np
from PIL import Image

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.maps.formats.pictures import on_white
from voevoda.maps.formats.pixels import SortedPixels, is_noisy, sort_by_colour
from voevoda.maps.formats.steering import Pin, Steering
from voevoda.maps.formats.tracing import tints
from voevoda.maps.formats.tracing.arrays import Pixels
from voevoda.maps.formats.tracing.doubts import FEWEST_REGIONS
from voevoda.maps.formats.tracing.ink import Ink, Lines, find_edges, find_lines
from voevoda.maps.formats.tracing.page import is_askew, page_by_colour, page_by_regions
from voevoda.maps.formats.tracing.pins import Seed, grow_from
from voevoda.maps.formats.tracing.rooms import room_round_the_edge
from voevoda.maps.formats.tracing.sheet import Sheet
from voevoda.maps.formats.tracing.sketch import Sketch, with_sea_picked, without_struck
from voevoda.maps.formats.tracing.survey import Survey, make_survey
from voevoda.maps.model.geometry import Point

T = TypeVar("T")

_MOST_LINED_REGIONS = 250  # a clean picture with more is sorted by colour, at its full size
_FLAT_WITHIN = 8  # levels
_LEAST_FLAT = 0.8  # of the pixels
_MOST_PIXELS_SORTED = 16_000_000


class Tracer:
    """It may be used from any thread."""

    def __init__(self, picture: Image.Image, source: object, *, lossy: bool) -> None:
        """`lossy` says that the picture's colours are known to be noisy."""
        self.picture = picture
        self._source = source
        self._lossy = lossy
        self._turn = Lock()
        self._kept: dict[str, tuple[object, Any]] = {}  # the last result of each step, with what it was made from

    def _keep(self, step: str, made_from: object, work: Callable[[], T]) -> T:
        if step not in self._kept or self._kept[step][0] != made_from:
            self._kept[step] = (made_from, work())
        result: T = self._kept[step][1]
        return result

    def sketch(self, steering: Steering) -> Sketch:
        """Return the picture's regions."""
        with self._turn:
            return self._sketch(steering)

    def _sketch(self, steering: Steering) -> Sketch:
        with progress.stage(0, 0.5):
            sheet = self._sheet(steering)
        with progress.stage(0.5, 0.9):
            survey = self._survey(sheet, steering)
        if steering.pins:
            return self._from_pins(sheet, survey, steering.pins)
        sketch = self._keep("sketch", (sheet, _about_lines(steering)), lambda: self._from_lines(sheet, survey))
        if _about_lines(steering) == _about_lines(Steering()):
            sketch = self._keep("colours", sheet, lambda: self._by_colour_if_better(sketch, survey.ink))
        return with_sea_picked(without_struck(sketch, steering.struck_at), steering.sea_at)

    def _sheet(self, steering: Steering) -> Sheet:
        corners = steering.corners or self._keep("page", None, self._page)
        sheet = self._keep("sheet", corners, lambda: Sheet(self.picture, corners))
        if steering.corners is None and not all(sheet.holds(pin.point) for pin in steering.pins):
            return self._whole_sheet()
        return self._whole_sheet() if sheet.is_whole else sheet

    def _whole_sheet(self) -> Sheet:
        return self._keep("whole", None, lambda: Sheet(self.picture, None))

    def _page(self) -> tuple[Point, ...] | None:
        sheet = self._whole_sheet()
        if corners := page_by_colour(sheet.pixels, sheet.scale):
            # A square land in a sea looks just like that, but it has no margin round its counties.
            page = self._keep("sheet", corners, lambda: Sheet(self.picture, corners))
            survey = self._survey(page, Steering())
            if survey.region_count > 2 and (survey.sea() is not None or is_askew(corners)):
                return corners
        return page_by_regions(self._survey(sheet, Steering()).labels(), sheet.scale)

    def _lines(self, sheet: Sheet, border_at: Point | None) -> Lines:
        colour = _colour_of_line(sheet, border_at) if border_at else None
        return self._keep("lines", (sheet, border_at), lambda: find_lines(sheet.pixels, colour))

    def _survey(self, sheet: Sheet, steering: Steering) -> Survey:
        return self._keep("survey", (sheet, _about_lines(steering)), lambda: self._survey_afresh(sheet, steering))

    def _survey_afresh(self, sheet: Sheet, steering: Steering) -> Survey:
        lines = self._lines(sheet, steering.border_at)
        progress.report(0.2)
        edges = self._keep("edges", sheet, lambda: find_edges(sheet.pixels))
        if steering.border_at:  # the master has said what a border looks like
            edges = np.zeros_like(edges)
        return make_survey(sheet.pixels, lines, edges, steering)

    def _from_lines(self, sheet: Sheet, survey: Survey) -> Sketch:
        labels = survey.labels()
        sea = survey.sea()
        doubts = survey.doubts()
        warning = _(
            "This import has probably gone wrong: {doubts}. Put a pin in each county, and borders will grow from them.",
            doubts="; ".join(doubts),
        )
        if 1 < survey.region_count < FEWEST_REGIONS:
            warning += " " + _("If it is only a coast, press Edit this map, and cut the land into parts.")
        seas = frozenset([] if sea is None or labels.max() <= 2 else [sea + 1])
        return _sketch_of(sheet, survey, labels, seas, [warning] if doubts else [])

    def _by_colour_if_better(self, by_lines: Sketch, ink: Ink) -> Sketch:
        """Sort a picture by its flat colours if it has no lines, or if its colours alone tell its regions apart."""
        sheet = by_lines.sheet
        picture = _reduced(sheet.picture)
        lossy = self._lossy or is_noisy(picture)
        count = len(by_lines.colours) - 1
        has_lines = self._lines(sheet, None).boldest > 0 and count > 1
        has_own_colours = count > 3 and len(np.unique(by_lines.colours[1:], axis=0)) > 0.85 * count
        is_told_by_colours = has_own_colours or count > _MOST_LINED_REGIONS or not ink.is_mostly_lines
        if has_lines and (ink.is_mostly_lines if lossy else not is_told_by_colours):
            return by_lines
        try:
            sorted_pixels = sort_by_colour(picture, self._source, lossy=lossy)
        except RefusalError:
            if has_lines or (lossy and count > 1):
                return by_lines
            raise
        labels = sorted_pixels.labels
        if lossy and count > 1 and not _is_flat(picture, sorted_pixels):
            return by_lines
        count = len(np.unique(labels[labels > 0]))
        sea = room_round_the_edge(labels[[0, -1]], labels[:, [0, -1]], share=1)
        if has_lines and ink.is_mostly_lines and by_lines.seas and not sea and not by_lines.warnings:
            return by_lines  # a narrow sea has been taken for a line
        return by_lines._replace(
            labels=labels,
            seas=frozenset([sea] if sea and count > 2 else []),
            colours=sorted_pixels.colours,
            blur=sorted_pixels.blur,
            corner_pairs=frozenset(),
            is_noisy=lossy,
            warnings=() if count > 2 or not lossy else by_lines.warnings,
        )

    def _from_pins(self, sheet: Sheet, survey: Survey, pins: tuple[Pin, ...]) -> Sketch:
        _check_on_sheet(pins, sheet)
        image = survey.cells.labels
        seeds: list[Seed] = []
        places: dict[tuple[int, int], int] = {}
        for number, pin in enumerate(pins):
            place = sheet.index_in(image, pin.point)
            if places.setdefault(place, number) != number:
                first, second = (_describe(pins, index) for index in (places[place], number))
                raise RefusalError(_("The pins {first} and {second} are in one place.", first=first, second=second))
            strokes = [[sheet.index_in(image, point) for point in stroke] for stroke in pin.strokes]
            seeds.append(Seed(*place, pin.is_sea, strokes))
        growth = grow_from(seeds, survey.cells, survey.rooms)
        warnings = []
        if growth.lacks_sea:
            warnings.append(_("What surrounds the land has no pin, so it is left out. Pin it as sea if it is one."))
        if growth.guessed:
            pairs = "; ".join(f"{_describe(pins, one)} – {_describe(pins, other)}" for one, other in growth.guessed)
            warnings.append(
                _("No line was found between these, so their border is a guess: {pairs}.", pairs=excerpt(pairs, 300))
            )
        seas = frozenset(label for label, pin in enumerate(pins, start=1) if pin.is_sea)
        return _sketch_of(sheet, survey, growth.labels, seas, warnings)._replace(is_own=growth.is_own)


def _about_lines(steering: Steering) -> tuple[object, ...]:
    return steering.border_at, steering.darkness, steering.gap


def _sketch_of(sheet: Sheet, survey: Survey, labels: Pixels, seas: frozenset[int], warnings: list[str]) -> Sketch:
    colours = tints.colours_of(labels, sheet.pixels)
    return Sketch(
        sheet,
        labels,
        seas,
        colours,
        blur=survey.ink.line_width + 2,
        corner_pairs=survey.corner_pairs(labels),
        darkness=round(100 * survey.threshold),
        gap=survey.gap,
        lettering=survey.ink.lettering,
        warnings=tuple(warnings),
    )


def _check_on_sheet(pins: tuple[Pin, ...], sheet: Sheet) -> None:
    outside = [_describe(pins, index) for index, pin in enumerate(pins) if not sheet.holds(pin.point)]
    if outside and sheet.is_whole:
        raise RefusalError(*(_("The pin {pin} is outside the picture.", pin=pin) for pin in outside))
    if outside:
        problem = _(
            "These pins are outside the frame: {pins}. Remove them, or widen it.", pins=excerpt(", ".join(outside), 300)
        )
        raise RefusalError(problem)


def _describe(pins: tuple[Pin, ...], index: int) -> str:
    name = pins[index].name
    return _("“{name}”", name=excerpt(name)) if name else f"№{index + 1}"


def _colour_of_line(sheet: Sheet, point: Point) -> Pixels:
    """Return the colour near a point that is least like the rest there, since a click seldom hits a thin line."""
    row, column = sheet.index_in(sheet.pixels, point)
    wide, near = (
        sheet.pixels[max(row - reach, 0) : row + reach + 1, max(column - reach, 0) : column + reach + 1].reshape(-1, 3)
        for reach in (14, 4)
    )
    colour: Pixels = near[np.abs(near - np.median(wide, axis=0)).sum(axis=1).argmax()]
    return colour


def _is_flat(picture: Image.Image, sorted_pixels: SortedPixels) -> bool:
    """Return whether nearly all of a picture has the very colours of its regions, as a painting never does."""
    seen = cv2.blur(np.asarray(on_white(picture)), (5, 5))[::4, ::4]
    differences = np.abs(seen - sorted_pixels.colours[sorted_pixels.labels[::4, ::4]]).max(axis=2)
    return bool(np.mean(differences <= _FLAT_WITHIN) > _LEAST_FLAT)


def _reduced(picture: Image.Image) -> Image.Image:
    excess = picture.width * picture.height / _MOST_PIXELS_SORTED
    if excess <= 1:
        return picture
    width = max(1, int(picture.width / excess**0.5))
    height = max(1, int(picture.height / excess**0.5))
    return picture.resize((width, height), Image.Resampling.NEAREST)  # blending would make new colours
