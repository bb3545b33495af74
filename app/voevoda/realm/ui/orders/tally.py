"""The list of the states, which tells whose orders are in."""

from collections.abc import Collection
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.painting.inks import antialiased_painter
from voevoda.painting.symbols import paint_shield
from voevoda.realm.campaign.post_wording import missed_orders_by_state
from voevoda.realm.rules.orders.letter import Letter
from voevoda.realm.text.names import as_faction
from voevoda.realm.ui.session import RealmSession
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme

_MOST_ROWS_IN_SIGHT = 6
_LEAST_ROW_HEIGHT = 20
_SHIELD = QRectF(0, 0, 52, 60)  # it is painted large, and shrunk to fit a row
_CREDIBLE_YEARS = range(1971, 3000)


class _Status(NamedTuple):
    text: str
    colour: str


class TallyList(QListWidget):
    """A row for each state, in the order of the session's states, with the chosen one marked."""

    def __init__(self, session: RealmSession, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self._theme = theme
        self.setProperty("role", "dense")
        self.setIconSize(QSize(scaled(13), scaled(15)))

    def refresh(self, unstored: Collection[str]) -> None:
        """Fill the list again. `unstored` has the codes of the states whose orders are typed, but not stored."""
        states = self._session.state_names()
        missed = {} if self._session.selection.correction else missed_orders_by_state(self._session.campaign)
        with QSignalBlocker(self):
            scrolled = self.verticalScrollBar().value()
            self.clear()
            for code, name in states.items():
                status = self._status(code, is_unstored=code in unstored)
                if code in missed:
                    has_letter = code in self._session.draft.letters
                    status = _Status(
                        f"{status.text} · {missed[code]}" if has_letter else missed[code], self._theme.warning
                    )
                item = QListWidgetItem(f"{name} · {status.text}")
                item.setForeground(QColor(status.colour))
                item.setIcon(_shield_icon(as_faction(self._session.game.world.states[code])))
                self.addItem(item)
            rows_in_sight = min(max(len(states), 1), _MOST_ROWS_IN_SIGHT)
            self.setFixedHeight(rows_in_sight * max(self.sizeHintForRow(0), scaled(_LEAST_ROW_HEIGHT)) + scaled(4))
            self.verticalScrollBar().setValue(scrolled)
            self.setCurrentRow(list(states).index(self._session.chosen_state) if states else -1)

    def _status(self, code: str, *, is_unstored: bool) -> _Status:
        theme = self._theme
        world = self._session.game.world
        if is_unstored:
            return _Status(_("typed, not stored"), theme.warning)
        if letter := self._session.draft.letters.get(code):
            return _Status(_describe_arrival(letter), theme.good)
        if world.winner:
            return _Status(_("the game is over"), theme.faint)
        if world.states[code].is_out:
            return _Status(_("eliminated"), theme.faint)
        if world.states[code].steward:
            return _Status(_("steward"), theme.faint)
        return _Status(_("no orders yet"), theme.error)


def _shield_icon(faction: Faction) -> QIcon:
    picture = QPixmap(_SHIELD.size().toSize())
    picture.fill(Qt.GlobalColor.transparent)
    with antialiased_painter(picture) as painter:
        paint_shield(painter, _SHIELD.adjusted(1, 1, -1, -1), faction)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
    return icon


def _describe_arrival(letter: Letter) -> str:
    if letter.sent.year not in _CREDIBLE_YEARS:
        return "✓"
    return f"✓ {letter.sent.astimezone():%d.%m %H:%M}"
