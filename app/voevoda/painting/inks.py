"""The colours in which maps are painted, and small helpers for colours and pens."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPen

_DARKEST_FOR_BLACK_TEXT = 0.6  # a background's luma


class Inks(NamedTuple):
    """A set of colours for one medium: a light or a dark screen, or paper in colour or in black and white."""

    background: str  # around the map
    sea: str
    shallows: tuple[str, ...]  # the wider first; there are two, or none
    sea_line: str
    sea_text: str
    land: str
    province_tint: float  # how much of a province's own colour shows
    band_opacity: float  # the opacity of a holder's colour along its frontier
    fill_opacity: float  # and all over its land
    county_line: str
    province_line: str
    coast: str
    text: str
    faint_text: str
    halo: str  # around tokens and arrows, to set them off from the ground
    highlight: str  # on whatever is chosen
    glow: float  # how much whiter a lit sector is
    lit_sea: str  # laid over a sea sector that is lit or chosen
    danger: str
    wash: str  # on whatever is measured or marked out: a reach, a zone, a way
    mono: bool = False  # whether all is black and white


DAY = Inks(
    background="#e7e2d6",
    sea="#b9d5e2",
    shallows=("#c4dde7", "#d2e6ec"),
    sea_line="#7ba5ba",
    sea_text="#2f5f78",
    land="#f1ead8",
    province_tint=0.9,
    band_opacity=0.42,
    fill_opacity=0.27,
    county_line="#9a8c74",
    province_line="#54483a",
    coast="#46606c",
    text="#241e16",
    faint_text="#51483b",
    halo="#fffdf7",
    highlight="#ffd23f",
    glow=0.6,
    lit_sea="#5fb4e6",
    danger="#b3261e",
    wash="#6a2fa8",
)
NIGHT = Inks(
    background="#15181c",
    sea="#16283a",
    shallows=("#1a3044", "#203a50"),
    sea_line="#3d617e",
    sea_text="#8db4cf",
    land="#2c2c2a",
    province_tint=0.9,
    band_opacity=0.75,
    fill_opacity=0.34,
    county_line="#77746a",
    province_line="#b9b29e",
    coast="#8aa5b5",
    text="#f3eee2",
    faint_text="#d0cabb",
    halo="#e9e5da",
    highlight="#e8c040",
    glow=0.2,
    lit_sea="#2f78b4",
    danger="#ff8a7a",
    wash="#c9a2ff",
)
# Pale, to save ink.
PAPER = DAY._replace(
    background="#ffffff",
    sea="#d3e3ec",
    shallows=("#d9e7ef", "#dfebf1"),
    sea_line="#5f8ba0",
    sea_text="#1f4a60",
    land="#ffffff",
    province_tint=0.25,
    band_opacity=0.3,
    fill_opacity=0.13,
    county_line="#766b59",
    text="#000000",
    faint_text="#26221c",
    halo="#ffffff",
)
# Holders are hatched, and every line and letter is black.
MONO = PAPER._replace(
    sea="#ebebeb",
    shallows=(),
    province_tint=0,
    mono=True,
    sea_line="#000000",
    sea_text="#000000",
    county_line="#000000",
    province_line="#000000",
    coast="#000000",
    faint_text="#000000",
    danger="#000000",
)

_DIMMEST_AT_NIGHT = 0.6  # a darker holder's land would look like nobody's


@cache
def inks_over_picture(inks: Inks) -> Inks:
    """Return the inks for a map whose ground is its picture. That is as light at night as by day, and is busy."""
    if inks.mono:
        return inks
    return DAY._replace(
        background=inks.background,
        band_opacity=0.72,
        fill_opacity=0.22,
        county_line="#4a3f30",
        sea_line="#2f5f78",
        sea_text="#173c50",
        faint_text="#2e271d",
    )


def blend(base: QColor | str, tint: QColor | str, share: float) -> QColor:
    """Return the colour that lies this share of the way from the base to the tint."""

    def mix(start: int, end: int) -> int:
        return round(start + (end - start) * share)

    base = QColor(base)
    tint = QColor(tint)
    return QColor(mix(base.red(), tint.red()), mix(base.green(), tint.green()), mix(base.blue(), tint.blue()))


def province_colour(inks: Inks, colour: str) -> QColor:
    """Return the colour of a province's land."""
    land = QColor(inks.land)
    tint = QColor(colour)
    if land.lightnessF() < 0.5:
        # On a dark map a pale colour is darkened, since thinning it would leave only grey.
        hue = max(0, tint.hslHueF())  # a grey has none, and gives -1
        saturation = min(0.42, 0.2 + 0.4 * tint.hslSaturationF())
        tint = QColor.fromHslF(hue, saturation, 0.25)
    return blend(land, tint, inks.province_tint)


def holder_tint(inks: Inks, colour: str) -> QColor:
    """Return the wash over a holder's land. On a light map it is brightened, or dark colours would all turn grey."""
    tint = QColor(colour)
    if QColor(inks.land).lightnessF() >= 0.5:
        brightness = min(1.0, tint.valueF() + 0.3 * tint.hsvSaturationF())
        tint = QColor.fromHsvF(max(0, tint.hsvHueF()), min(1.0, 1.15 * tint.hsvSaturationF()), brightness)
    else:
        tint = QColor.fromHsvF(max(0, tint.hsvHueF()), tint.hsvSaturationF(), max(tint.valueF(), _DIMMEST_AT_NIGHT))
    return faded(tint, inks.fill_opacity)


def faded(colour: QColor | str, opacity: float) -> QColor:
    """Return a colour with another opacity."""
    translucent = QColor(colour)
    translucent.setAlphaF(opacity)
    return translucent


def text_colour_on(colour: QColor | str) -> str:
    """Return black or white, whichever is easier to read on this colour."""
    background = QColor(colour)
    luma = 0.299 * background.redF() + 0.587 * background.greenF() + 0.114 * background.blueF()
    return "#111111" if luma > _DARKEST_FOR_BLACK_TEXT else "#ffffff"


def pen(colour: QColor | str, width: float, dashes: tuple[float, ...] = ()) -> QPen:
    """Return a pen with round ends and corners. Its dashes and gaps are measured in its own widths."""
    line_pen = QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        line_pen.setDashPattern(list(dashes))
    return line_pen


def antialiased_painter(device: QPaintDevice) -> QPainter:
    """Return a painter that antialiases."""
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


@contextmanager
def state_restored(painter: QPainter) -> Iterator[None]:
    """Put the painter's state back after the block, even if a Cancel breaks the block off."""
    painter.save()
    try:
        yield
    finally:
        painter.restore()
