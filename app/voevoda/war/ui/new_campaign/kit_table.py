"""The table of unequal kits: a row for each thing, a column for the common kit, and a column for each faction."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.errors import excerpt
from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.ui.fields import number_box
from voevoda.ui.scale import scaled
from voevoda.war.files.starting_kit import KitItem, kit_items
from voevoda.war.rules.model.goods import COINS
from voevoda.war.rules.model.rules import Rules
from voevoda.war.text.names import capitalised
from voevoda.war.ui.look_form import shield_icon
from voevoda.war.ui.new_campaign.answers import GuidedStartAnswers

_MOST_IN_KIT = 50  # of one kind of unit or of enterprise
_LONGEST_TITLE = 24  # letters
_COLUMN_WIDTH = 56
_ROW_HEIGHT = 22
_SHIELD_SIDE = 20
_HEADER_HEIGHT = 54
_HEADER_TYPE = 10  # pixels
_COMMON_COLUMN = 0


def kit_titles(rules: Rules) -> dict[KitItem, str]:
    """Return what stands beside each line of a kit."""
    titles = {item: capitalised(excerpt(str(name), _LONGEST_TITLE)) for item, name in kit_items(rules).items()}
    if not rules.has_resources:
        titles[KitItem("resources", COINS)] = _("Treasury")
    return titles


def count_box(item: KitItem, count: int) -> QSpinBox:
    """Return a field for how many of a thing a kit has."""
    return number_box(0, LARGEST_NUMBER if item.group == "resources" else _MOST_IN_KIT, count)


class KitTable(QTableWidget):
    """Edits the kits in the answers. A faction's own numbers stand out, and its others follow the common kit."""

    changed = Signal()

    def __init__(self, answers: GuidedStartAnswers) -> None:
        super().__init__()
        self._answers = answers
        self.kit_items: list[KitItem] = []  # by row
        self._header = _FactionHeader(self)
        self.setHorizontalHeader(self._header)
        self.setItemDelegate(_CountDelegate(self))
        self.setTabKeyNavigation(False)  # so that Tab leads on to the buttons
        self.setEditTriggers(self.editTriggers() | QTableWidget.EditTrigger.SelectedClicked)
        self.setCornerButtonEnabled(False)
        rows = self.verticalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setMinimumSectionSize(scaled(_ROW_HEIGHT))
        rows.setDefaultSectionSize(scaled(_ROW_HEIGHT))
        self.cellChanged.connect(self._store_cell)

    @property
    def wanted_width(self) -> int:
        """The width at which every column is in sight."""
        edges = self.verticalHeader().sizeHint().width() + self.verticalScrollBar().sizeHint().width()
        return edges + 2 * self.frameWidth() + self.columnCount() * scaled(_COLUMN_WIDTH)

    def refresh(self) -> None:
        """Make the rows and the columns those of the answers."""
        titles = kit_titles(self._answers.rules)
        self.kit_items = list(titles)
        factions = [seat.faction for seat in self._answers.seats]
        self._header.factions = factions
        with QSignalBlocker(self):
            self.setRowCount(len(titles))
            self.setColumnCount(1 + len(factions))
            for row_index, title in enumerate(titles.values()):
                self.setVerticalHeaderItem(row_index, QTableWidgetItem(title))
        self._header.viewport().update()
        self._show_counts()

    def _show_counts(self) -> None:
        common_kit = self._answers.kit
        own_kits = [{}, *(seat.own_kit for seat in self._answers.seats)]
        with QSignalBlocker(self):
            for column_index, own_kit in enumerate(own_kits):
                for row_index, item in enumerate(self.kit_items):
                    count = own_kit.get(item, common_kit.get(item, 0))
                    self._show_count(row_index, column_index, count, is_own=item in own_kit)

    def _show_count(self, row_index: int, column_index: int, count: int, *, is_own: bool) -> None:
        cell = self.item(row_index, column_index)
        if cell is None:
            cell = QTableWidgetItem()
            cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            self.setItem(row_index, column_index, cell)
        cell.setData(Qt.ItemDataRole.EditRole, count)
        follows = column_index != _COMMON_COLUMN and not is_own
        font = self.font()
        font.setBold(not follows)
        cell.setFont(font)
        cell.setForeground(self.palette().placeholderText() if follows else self.palette().text())

    def _store_cell(self, row_index: int, column_index: int) -> None:
        count = self.model().index(row_index, column_index).data(Qt.ItemDataRole.EditRole)
        self._put(row_index, column_index, count)
        self._show_counts()
        self.changed.emit()

    def _put(self, row_index: int, column_index: int, count: int | None) -> None:
        item = self.kit_items[row_index]
        if column_index == _COMMON_COLUMN:
            self._answers.put_in_kit(item, count)
        else:
            self._answers.put_in_own_kit(column_index - 1, item, count)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            super().keyPressEvent(event)
            return
        for index in self.selectedIndexes():
            self._put(index.row(), index.column(), None)
        self._show_counts()
        self.changed.emit()


class _CountDelegate(QStyledItemDelegate):
    """Edits a cell in a field that takes only what its row can hold."""

    def __init__(self, table: KitTable) -> None:
        super().__init__(table)
        self._table = table

    def createEditor(  # noqa: N802
        self, parent: QWidget, _option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QWidget:
        box = count_box(self._table.kit_items[index.row()], 0)
        box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        box.setParent(parent)
        return box


class _FactionHeader(QHeaderView):
    """Heads each narrow column with a faction's shield, above two short lines of its name."""

    def __init__(self, table: KitTable) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self.factions: list[Faction] = []
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(scaled(_COLUMN_WIDTH))
        self.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), scaled(_HEADER_HEIGHT))

    def paintSection(self, painter: QPainter, box: QRect, index: int) -> None:  # noqa: N802
        painter.fillRect(box, self.palette().window())
        painter.setPen(self.palette().text().color())
        font = self.font()
        if index == _COMMON_COLUMN:
            font.setBold(True)
            painter.setFont(font)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, _("For all"))
            return
        faction = self.factions[index - 1]
        side = scaled(_SHIELD_SIDE)
        shield_icon(faction).paint(painter, QRect(box.left(), box.top() + scaled(2), box.width(), side))
        font.setPixelSize(scaled(_HEADER_TYPE))
        painter.setFont(font)
        metrics = painter.fontMetrics()
        words = str(faction.name).split(maxsplit=1)
        lines = [metrics.elidedText(word, Qt.TextElideMode.ElideRight, box.width() - scaled(2)) for word in words]
        painter.drawText(box.adjusted(0, side + scaled(4), 0, 0), Qt.AlignmentFlag.AlignHCenter, "\n".join(lines))
