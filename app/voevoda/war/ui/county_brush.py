"""The brush that paints holders, rulers and forts on the map, in the guided start and under World."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QButtonGroup, QListWidget, QStackedWidget, QWidget

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.errors import RefusalError
from voevoda.base.factions import Faction
from voevoda.base.language import Name, _
from voevoda.painting.map.marks import Marks
from voevoda.ui.fields import form_layout, number_box
from voevoda.ui.widgets import button, column, label, row, widget_of
from voevoda.war.rules.model.deeds import ChangeCounty, changes_in
from voevoda.war.rules.model.people import Person, folded_name
from voevoda.war.rules.visibility.view import KnownCounty, View
from voevoda.war.ui.form_fields import PersonField
from voevoda.war.ui.look_form import shield_icon
from voevoda.war.ui.map_view import MapDisplay, WarMapView

_HOLDER, _RULER, _FORT = range(3)  # the pages
_LONGEST_BADGE = 4  # letters


class CountyBrush(QWidget):
    """Asks what is to be painted, and takes the map's strokes while it is on show. It changes nothing itself.

    `take` is given the changes of one stroke. Its owner sends it the map's clicks, through `paint`.
    """

    def __init__(
        self,
        map_view: WarMapView,
        take: Callable[[list[ChangeCounty]], object],
        refuse: Callable[[RefusalError], object],
    ) -> None:
        super().__init__()
        self._map = map_view
        self._take = take
        self._refuse = refuse
        self._view = map_view.picture.view
        self._factions: list[Faction] = []  # as they are listed, below "nobody"
        self._rulers: dict[str, Person] = {}  # whom the field offers

        self.holders = QListWidget()
        self.ruler = PersonField(self._rulers, lambda _above: None)
        self.ruler.changed.connect(self._show_on_map)
        self.fort = number_box(0, LARGEST_NUMBER, self._view.rules.settings.capital_fort)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.holders)
        self._pages.addWidget(_page(_("Ruler"), self.ruler, _("With no name, the brush takes rulers away.")))
        self._pages.addWidget(_page(_("Strength"), self.fort, _("With 0, the brush takes forts away.")))

        self._page_buttons = QButtonGroup(self)
        for page, title in {_HOLDER: _("Holder"), _RULER: _("Ruler"), _FORT: _("Fort")}.items():
            page_button = button(title, partial(self._choose_page, page))
            page_button.setCheckable(True)
            page_button.setChecked(page == _HOLDER)
            self._page_buttons.addButton(page_button)
        hint = _("Click a county, or drag over several. To move the map, drag with the right button.")
        self.setLayout(column(row(*self._page_buttons.buttons()), label(hint, "faint"), self._pages))

        map_view.takes_strokes = self._is_in_hand
        map_view.stroked.connect(self.paint)

    def _is_in_hand(self) -> bool:
        return self.isVisible() and self.isEnabled()

    def _choose_page(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        (self.holders, self.ruler, self.fort)[page].setFocus(Qt.FocusReason.TabFocusReason)  # which selects a text
        self._show_on_map()

    def show_view(self, view: View) -> None:
        """Offer the factions and the people of the master's view, and show it on the map with no tokens in the way."""
        self._view = replace(view, tokens={})
        self._list_holders()
        self._list_rulers()
        self._show_on_map()

    def _list_holders(self) -> None:
        factions = [faction for faction in self._view.factions.values() if not faction.retired]
        factions.sort(key=lambda faction: str(faction.name).casefold())
        if factions != self._factions:
            chosen = self._holder if self._factions else ""
            self._factions = factions
            holders = [None, *(faction.id for faction in factions)]
            with QSignalBlocker(self.holders):
                self.holders.clear()
                self.holders.addItems([""] * len(holders))
                for index, faction in enumerate(factions, start=1):
                    self.holders.item(index).setIcon(shield_icon(faction))
                self.holders.setCurrentRow(holders.index(chosen) if chosen in holders else min(1, len(factions)))
        counts = Counter(county.holder for county in self._view.counties.values())
        names = [(None, _("no holder")), *((faction.id, str(faction.name)) for faction in factions)]
        for index, (holder, name) in enumerate(names):
            self.holders.item(index).setText(f"{name} · {counts[holder]}")

    def _list_rulers(self) -> None:
        """Offer each name once. The ruler of a county that nobody holds is no faction's person, and is offered too."""
        people = [Person(county.ruler, "") for county in self._view.counties.values() if county.ruler]
        people += [person for person in self._view.people.values() if not person.gone]
        self._rulers.clear()
        self._rulers.update({folded_name(str(person.name)): person for person in people})
        if self.ruler.line.text() == str(self.ruler.value()):
            self.ruler.show_value(self.ruler.line.text(), {})  # a person who has just been painted is new no longer

    @property
    def _holder(self) -> str | None:
        index = self.holders.currentRow()
        return self._factions[index - 1].id if index > 0 else None

    def _show_on_map(self) -> None:
        """Show the view. The map has no rulers on it, so their brush writes them in and lights its own."""
        if self._pages.currentIndex() != _RULER:
            self._map.show_picture(MapDisplay(self._view))
            return
        rulers = {code: county.ruler for code, county in self._view.counties.items() if county.ruler}
        chosen = self.ruler.value()
        ruled = tuple(code for code, ruler in rulers.items() if ruler == chosen)
        badges = tuple((code, _short_name(ruler)) for code, ruler in rulers.items())
        self._map.show_picture(MapDisplay(self._view, marks=Marks(chosen=ruled, badges=badges)))

    def paint(self, sectors: Iterable[str]) -> None:
        """Hand on the changes that the brush makes in these sectors. It passes over those that are so already."""
        if not self._is_in_hand():
            return
        try:
            paint = self._paint()
        except RefusalError as refusal:
            self._refuse(refusal)
            return
        counties = self._view.counties
        codes = [code for code in sectors if code in counties and _would_change(counties[code], paint)]
        if codes:
            # A field of text would take Ctrl+Z for itself.
            self._page_buttons.buttons()[self._pages.currentIndex()].setFocus()
            self._take([replace(paint, code=code) for code in codes])

    def _paint(self) -> ChangeCounty:
        """Return what the brush does, as a change with no county yet."""
        page = self._pages.currentIndex()
        if page == _HOLDER:
            return ChangeCounty("", holder=self._holder)
        if page == _FORT:
            return ChangeCounty("", fort=self.fort.value())
        self.ruler.check()
        return ChangeCounty("", ruler=self.ruler.value())


def _page(caption: str, field: QWidget, hint: str) -> QWidget:
    return widget_of(column(form_layout((caption, field)), label(hint, "faint"), None))


def _would_change(county: KnownCounty, paint: ChangeCounty) -> bool:
    present = {"holder": county.holder, "ruler": county.ruler, "fort": county.fort}
    return any(present[field] != value for field, value in changes_in(paint).items())


def _short_name(ruler: Name) -> str:
    """Return how the last word of a name begins. The first is often a title."""
    return str(ruler).rpartition(" ")[2][:_LONGEST_BADGE]
