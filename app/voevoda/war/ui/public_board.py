"""The board beside the public window's map: the turn, the standings and one headline, in type that fills it."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent

from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.painting.fonts import elided, font, width_of, write
from voevoda.painting.inks import faded, pen
from voevoda.painting.symbols import paint_shield
from voevoda.ui.scale import DrawnWidget
from voevoda.ui.theme import Theme
from voevoda.war.rules.visibility.view import Bulletin
from voevoda.war.text.headlines import Headline, Standing, standings_of

# The board is laid out for at least this room, and enlarged or shrunk to fit the window.
_WIDTH = 400
_HEIGHT = 720
_SMALLEST_PERCENT = 25

_MARGIN = 20
_HEADER_HEIGHT = 84
_CAPTION_HEIGHT = 34  # of the standings
_CARD_HEIGHT = 256
_CARD_PADDING = 18
_FOOTER_HEIGHT = 36
_TALLEST_ROW = 54
_LOWEST_ROW = 22
_GAIN_WIDTH = 46
_COUNT_WIDTH = 44
_SUBJECT_SIZES = (40, 34, 30, 26, 22, 18)
_SMALLEST_TYPE = 14
_WRAPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap


class PublicBoard(DrawnWidget):
    """Paints all that the public window says in words."""

    resized = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._title = ""
        self._turn = 0
        self.standings: list[Standing] = []
        self.headline = Headline("", "")
        self._index = 0
        self._count = 0
        self._is_paused = False

    @property
    def percent(self) -> int:
        return max(_SMALLEST_PERCENT, int(100 * min(self.width() / _WIDTH, self.height() / _HEIGHT)))

    @property
    def header_height(self) -> int:
        """The height of the dark band at the top, in the window's pixels."""
        return round(_HEADER_HEIGHT * self.percent / 100)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.resized.emit()

    def show_bulletin(self, bulletin: Bulletin) -> None:
        """Show the game's title, its turn and the standings."""
        self._title = str(bulletin.view.title)
        self._turn = bulletin.view.turn
        self.standings = standings_of(bulletin)
        self.update()

    def show_headline(self, headline: Headline, index: int, count: int, *, is_paused: bool) -> None:
        """Show one headline, and its place in the loop."""
        self.headline = headline
        self._index = index
        self._count = count
        self._is_paused = is_paused
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        area = self.area
        width = area.width() - 2 * _MARGIN
        footer = QRectF(_MARGIN, area.bottom() - _FOOTER_HEIGHT, width, _FOOTER_HEIGHT)
        card = QRectF(_MARGIN, footer.top() - _CARD_HEIGHT, width, _CARD_HEIGHT)
        table = QRectF(_MARGIN, _HEADER_HEIGHT, width, card.top() - _HEADER_HEIGHT - 12)
        with self.painter() as painter:
            self._paint_header(painter)
            self._paint_standings(painter, table)
            self._paint_headline(painter, card)
            if self._count > 1:
                self._paint_footer(painter, footer)

    def _paint_header(self, painter: QPainter) -> None:
        theme = self._theme
        width = self.area.width()
        painter.fillRect(QRectF(0, 0, width + 1, _HEADER_HEIGHT), QColor(theme.bar))
        _write_fitted(painter, QRectF(_MARGIN, 10, width - 2 * _MARGIN, 24), self._title, 20, theme.on_bar)
        write(painter, _MARGIN, 57, _("Turn {turn}", turn=self._turn), font(34, bold=True), theme.on_bar)

    # The standings

    def _paint_standings(self, painter: QPainter, box: QRectF) -> None:
        """Paint as many factions as there is room for, and count the rest."""
        if not self.standings:
            return
        faint = self._theme.faint
        middle = box.top() + 0.6 * _CAPTION_HEIGHT
        write(painter, box.left(), middle, _("Faction"), font(15), faint)
        most = self.standings[0].counties
        if most is not None:
            _write_to_the_left(painter, box.right(), middle, _("Counties"), font(15), faint)

        room = box.height() - _CAPTION_HEIGHT
        row_count = max(1, min(len(self.standings), int(room / _LOWEST_ROW)))
        shown = self.standings if row_count == len(self.standings) else self.standings[: row_count - 1]
        row = QRectF(box.left(), box.top() + _CAPTION_HEIGHT, box.width(), min(_TALLEST_ROW, room / row_count))
        for standing in shown:
            self._paint_standing(painter, row, standing, most or 1)
            row.translate(0, row.height())
        if left_out := len(self.standings) - len(shown):
            write(painter, row.left(), row.center().y(), f"… +{left_out}", font(16), faint)

    def _paint_standing(self, painter: QPainter, row: QRectF, standing: Standing, most: int) -> None:
        """Paint a faction's line over a bar that is as long as its lands are large."""
        theme = self._theme
        size = min(24, round(0.6 * row.height()))
        middle = row.center().y()
        band = row.adjusted(0, 2, 0, -2)
        if standing.counties is not None:
            if any(other.gain for other in self.standings):
                band.setRight(band.right() - _GAIN_WIDTH)
            count = str(standing.counties)
            _write_to_the_left(painter, band.right(), middle, count, font(size + 3, bold=True), theme.text)
            band.setRight(band.right() - _COUNT_WIDTH)
            bar = QRectF(band.left(), band.top(), band.width() * standing.counties / most, band.height())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(standing.faction.colour, theme.inks.fill_opacity))
            painter.drawRoundedRect(bar, 4, 4)
        if standing.gain:
            gain = f"{standing.gain:+}".replace("-", "−")
            colour = theme.good if standing.gain > 0 else theme.error
            _write_to_the_left(painter, row.right(), middle, gain, font(size - 2, bold=True), colour)
        self._paint_faction(painter, band.adjusted(5, 0, 0, 0), standing.faction, size)

    def _paint_faction(self, painter: QPainter, box: QRectF, faction: Faction, size: int) -> None:
        shield = QRectF(box.left(), box.center().y() - 0.6 * size, 1.04 * size, 1.2 * size)
        paint_shield(painter, shield, faction)
        _write_fitted(painter, box.adjusted(1.45 * size, 0, 0, 0), str(faction.name), size, self._theme.text)

    # The headline

    def _paint_headline(self, painter: QPainter, card: QRectF) -> None:
        theme = self._theme
        headline = self.headline
        # A lit place has the same outline on the map, which ties the two together.
        painter.setPen(pen(theme.inks.highlight, 4) if headline.sectors else pen(theme.line, 1.5))
        painter.setBrush(QColor(theme.base))
        painter.drawRoundedRect(card, 10, 10)

        free = card.adjusted(_CARD_PADDING, _CARD_PADDING - 4, -_CARD_PADDING, 4 - _CARD_PADDING)
        topic = QRectF(free.left(), free.top(), free.width(), 32)
        _write_fitted(painter, topic, headline.topic, 24, theme.accent, bold=True)
        free.setTop(topic.bottom() + 4)
        if headline.note:
            note = _cut_off_bottom(free, 28)
            _write_fitted(painter, note, headline.note, 19, theme.faint)
        if headline.faction:
            self._paint_faction(painter, _cut_off_bottom(free, 44), headline.faction, 28)
        painter.setFont(_largest_font_for(headline.subject, free))
        painter.setPen(QColor(theme.text))
        painter.drawText(free, _WRAPPED, headline.subject)

    def _paint_footer(self, painter: QPainter, box: QRectF) -> None:
        theme = self._theme
        middle = box.center().y()
        write(painter, box.left(), middle, f"{self._index + 1} / {self._count}", font(16, bold=True), theme.faint)
        if self._is_paused:
            text = _("Paused. Space goes on")
            _write_to_the_left(painter, box.right(), middle, text, font(14, bold=True), theme.warning)
        else:
            _write_to_the_left(painter, box.right(), middle, _("Space pauses, ← → turn over"), font(14), theme.faint)


def _cut_off_bottom(box: QRectF, height: float) -> QRectF:
    """Shorten a box, and return the strip that it has lost."""
    box.setBottom(box.bottom() - height)
    return QRectF(box.left(), box.bottom(), box.width(), height)


def _write_to_the_left(painter: QPainter, right: float, middle: float, text: str, typeface: QFont, colour: str) -> None:
    write(painter, right - width_of(text, typeface), middle, text, typeface, colour)


def _write_fitted(painter: QPainter, box: QRectF, text: str, size: int, colour: str, *, bold: bool = False) -> None:
    """Write one line at this size, or smaller if it is long. Only a very long one is cut short."""
    while size > _SMALLEST_TYPE and width_of(text, font(size, bold=bold)) > box.width():
        size -= 1
    typeface = font(size, bold=bold)
    write(painter, box.left(), box.center().y(), elided(text, typeface, box.width() + 1), typeface, colour)


def _largest_font_for(text: str, box: QRectF) -> QFont:
    """Return the largest bold type in which a text, wrapped, fits a box."""
    for size in _SUBJECT_SIZES:
        needed = QFontMetricsF(font(size, bold=True)).boundingRect(box, _WRAPPED, text)
        if needed.width() <= box.width() and needed.height() <= box.height():
            return font(size, bold=True)
    return font(_SMALLEST_TYPE, bold=True)
