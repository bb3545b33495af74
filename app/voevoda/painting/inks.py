"""The colours of a map."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPen


class Inks(NamedTuple):
    table: str  # around the map
    sea: str
    shallows: tuple[str, ...]
    sea_line: str
    sea_text: str
    land: str
    province_tint: float  # how much of a province's own colour shows
    band: float  # the opacity of a holder's colour
    county_line: str
    province_line: str
    coast: str
    text: str
    faint_text: str
    halo: str
    light: str  # what is chosen
    glow: float  # how much whiter a lit sector is
    danger: str
    wash: str  # what the editor shows of reach and ways
    mono: bool = False


DAY = Inks(
    table="#e7e2d6",
    sea="#b9d5e2",
    shallows=("#c4dde7", "#d2e6ec"),
    sea_line="#7ba5ba",
    sea_text="#2f5f78",
    land="#f1ead8",
    province_tint=0.9,
    band=0.42,
    county_line="#9a8c74",
    province_line="#54483a",
    coast="#46606c",
    text="#241e16",
    faint_text="#51483b",
    halo="#fffdf7",
    light="#ffd23f",
    glow=0.68,
    danger="#b3261e",
    wash="#6a2fa8",
)
NIGHT = Inks(
    table="#15181c",
    sea="#16283a",
    shallows=("#1a3044", "#203a50"),
    sea_line="#3d617e",
    sea_text="#8db4cf",
    land="#2c2c2a",
    province_tint=0.9,
    band=0.75,
    county_line="#77746a",
    province_line="#b9b29e",
    coast="#8aa5b5",
    text="#f3eee2",
    faint_text="#d0cabb",
    halo="#e9e5da",
    light="#e8c040",
    glow=0.2,
    danger="#ff8a7a",
    wash="#c9a2ff",
)
# Pale, to save ink.
PAPER = DAY._replace(
    table="#ffffff",
    sea="#d3e3ec",
    shallows=("#d9e7ef", "#dfebf1"),
    sea_line="#5f8ba0",
    sea_text="#1f4a60",
    land="#ffffff",
    province_tint=0.25,
    band=0.3,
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


def blend(base: QColor | str, tint: QColor | str, share: float) -> QColor:
    one, other = QColor(base), QColor(tint)
    channels = ((one.red(), other.red()), (one.green(), other.green()), (one.blue(), other.blue()))
    red, green, blue = (round(a + (b - a) * share) for a, b in channels)
    return QColor(red, green, blue)


def province_colour(inks: Inks, colour: str) -> QColor:
    """At night a pale colour is darkened, since thinning it would leave only grey."""
    land, own = QColor(inks.land), QColor(colour)
    if land.lightnessF() < 0.5:
        own = QColor.fromHslF(max(0, own.hslHueF()), min(0.42, 0.2 + 0.4 * own.hslSaturationF()), 0.25)
    return blend(land, own, inks.province_tint)


def faded(colour: QColor | str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def legible_on(colour: QColor | str) -> str:
    shade = QColor(colour)
    return "#111111" if 0.299 * shade.redF() + 0.587 * shade.greenF() + 0.114 * shade.blueF() > 0.6 else "#ffffff"


def pen(colour: QColor | str, width: float, dashes: tuple[float, ...] = ()) -> QPen:
    made = QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        made.setDashPattern(list(dashes))
    return made


def smoothly(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter
