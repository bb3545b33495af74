"""Pictures of a kind's token: its preview, its icon in a list, and the field in which one is chosen."""

from typing import get_args

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPixmap

from voevoda.base.factions import COLOURS, EMBLEMS, PICTURES, Faction
from voevoda.base.language import Name, _
from voevoda.painting.fonts import font, write_centred
from voevoda.painting.inks import DAY, MONO, Inks, antialiased_painter
from voevoda.painting.map.content import TokenLook, TokenShape
from voevoda.painting.map.tokens import TOKEN_HEIGHT, paint_token, paint_token_shape, token_width
from voevoda.painting.symbols import paint_emblem
from voevoda.ui.picture_list import PictureList
from voevoda.ui.scale import DrawnWidget, scaled
from voevoda.ui.widgets import column
from voevoda.war.entry.deed_form import Values
from voevoda.war.painting.map_content import unit_look
from voevoda.war.rules.model.kinds import TOKEN_SHAPES, Kind, UnitKind
from voevoda.war.rules.model.rules import Rules
from voevoda.war.ui.form_fields import CompoundField

TOKEN_ICON_SIZE = QSize(54, 26)

_SAMPLE_FACTION = Faction(id="", name=Name(), colour=COLOURS[1], emblem="star")
_SAMPLE_FACTION_IN_MONO = Faction(id="", name=Name(), colour="#000000", emblem="star")
_SAMPLE_CODE = "L12"
_SHARPNESS = 4  # of an icon, which must stand the largest scale on a dense screen
_PREVIEW_ZOOM = 1.4
_PREVIEW_HEIGHT = 56
_CAPTION_HEIGHT = 16
_SHAPE_WIDTH = 40  # at which a shape is drawn, before it is shrunk to fit among the choices
_CHOICE_SIZE = QSize(28, 20)
_CHOICE_CELL = QSize(39, 28)
# The pictures that suit troops come before those that are also factions' emblems.
_TOKENS = (*TOKEN_SHAPES, *reversed(PICTURES[len(EMBLEMS) :]), *EMBLEMS)


def _middle_of(size: QSize) -> QPointF:
    return QPointF(size.width() / 2, size.height() / 2)


def _blank_picture(size: QSize) -> QPixmap:
    pixmap = QPixmap(size * _SHARPNESS)
    pixmap.setDevicePixelRatio(_SHARPNESS)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def _icon_of(pixmap: QPixmap) -> QIcon:
    """Return an icon that keeps its colours in a chosen row."""
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def _box_around(centre: QPointF, width: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - TOKEN_HEIGHT / 2, width, TOKEN_HEIGHT)


def token_icon(kind: Kind) -> QIcon:
    """Return a kind's token, with no code on it."""
    look = unit_look(" ", kind)
    pixmap = _blank_picture(TOKEN_ICON_SIZE)
    with antialiased_painter(pixmap) as painter:
        paint_token(painter, _box_around(_middle_of(TOKEN_ICON_SIZE), token_width(look)), look, _SAMPLE_FACTION, DAY)
    return _icon_of(pixmap)


class TokenPreview(DrawnWidget):
    """Shows a kind's token as its own faction sees it, as others do, and as a mono printer gives it."""

    def __init__(self) -> None:
        super().__init__()
        self.own_look = TokenLook("")
        self.others_look = TokenLook("")
        self.setFixedHeight(scaled(_PREVIEW_HEIGHT))

    def show_kind(self, rules: Rules, key: UnitKind) -> None:
        """Show a new unit of this kind."""
        kind = rules.kinds[key]
        self.own_look = unit_look(_SAMPLE_CODE, kind, kind.weakest)
        self.others_look = unit_look(_SAMPLE_CODE, rules.kinds.get(kind.shown_as, kind))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        samples = (
            (_("to its faction"), self.own_look, _SAMPLE_FACTION, DAY),
            (_("to others"), self.others_look, _SAMPLE_FACTION, DAY),
            (_("in black and white"), self.own_look, _SAMPLE_FACTION_IN_MONO, MONO),
        )
        width = self.area.width() / len(samples)
        with self.painter() as painter:
            for index, (caption, look, faction, inks) in enumerate(samples):
                cell = QRectF(index * width, 0, width - 4, _PREVIEW_HEIGHT - _CAPTION_HEIGHT)
                _paint_sample(painter, cell, look, faction, inks)
                below = QRectF(cell.left(), cell.bottom(), cell.width(), _CAPTION_HEIGHT)
                write_centred(painter, below, caption, font(11), self.palette().placeholderText().color().name())


def _paint_sample(painter: QPainter, cell: QRectF, look: TokenLook, faction: Faction, inks: Inks) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("#ffffff" if inks.mono else "#e9dfc4"))
    painter.drawRoundedRect(cell, 4, 4)
    painter.save()
    painter.translate(cell.center())
    zoom = min(_PREVIEW_ZOOM, cell.width() / token_width(look))
    painter.scale(zoom, zoom)
    paint_token(painter, _box_around(QPointF(), token_width(look)), look, faction, inks)
    painter.restore()


class TokenField(CompoundField):
    """Offers every shape and symbol of a token as a picture. Its value is the chosen one's name."""

    def __init__(self) -> None:
        super().__init__()
        self.list = PictureList(_("Token"), _CHOICE_SIZE, _CHOICE_CELL)
        ink = self.palette().text().color().name()
        self.list.offer([_choice_icon(token, ink) for token in _TOKENS], 0)
        self.list.currentRowChanged.connect(self.changed)
        self.setLayout(column(self.list))
        self.setFocusProxy(self.list)

    def value(self) -> str:
        return _TOKENS[self.list.currentRow()]

    def show_value(self, value: str, above: Values) -> None:
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(_TOKENS.index(value) if value in _TOKENS else 0)


def _choice_icon(token: str, ink: str) -> QIcon:
    centre = _middle_of(_CHOICE_SIZE)
    pixmap = _blank_picture(_CHOICE_SIZE)
    with antialiased_painter(pixmap) as painter:
        shape = next((shape for shape in get_args(TokenShape) if shape == token), None)
        if shape:
            painter.translate(centre)
            zoom = (_CHOICE_SIZE.width() - 2) / _SHAPE_WIDTH
            painter.scale(zoom, zoom)
            paint_token_shape(painter, _box_around(QPointF(), _SHAPE_WIDTH), shape, ink)
        else:
            paint_emblem(painter, centre, _CHOICE_SIZE.height() - 2, token, ink)
    return _icon_of(pixmap)
