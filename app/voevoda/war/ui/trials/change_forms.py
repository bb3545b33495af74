"""The three small forms in which a price, a fort or a link is changed for a trial."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.language import _
from voevoda.maps.model.board import border
from voevoda.ui.fields import ChoiceBox, form_layout, number_box
from voevoda.ui.widgets import button, column, row
from voevoda.war.rules.model.goods import goods_of
from voevoda.war.rules.model.rule_problems import RulePath
from voevoda.war.rules.model.rule_values import value_at
from voevoda.war.rules.model.state import Game
from voevoda.war.text.names import Names
from voevoda.war.ui.form_fields import goods_field_that_fits
from voevoda.war.ui.trials.changes import Change, FortChange, LinkChange, PriceChange, priced_things

_MARGIN = 8


class _ChangeForm(QWidget):
    """Asks for one change. Its fields begin with what the position has now."""

    made = Signal(object)  # the change
    pointed = Signal()  # `sectors` are others now

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game

    @property
    def sectors(self) -> tuple[str, ...]:
        """The sectors to light up on the map."""
        return ()

    def show_game(self, game: Game) -> None:
        """Go on with a position that differs only by the master's changes."""
        self._game = game
        self._show_present_value()

    def typed_change(self) -> Change | None:
        """Return the change that a value in the fields would make."""
        return None

    def take_click(self, sector: str) -> None:
        """Answer a click on the map."""

    def _show_present_value(self) -> None:
        self.pointed.emit()


class PriceForm(_ChangeForm):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        things = priced_things(game.rules)
        self._paths = list(things)
        self.thing = ChoiceBox(lambda _key: self._show_present_value())
        self.thing.offer({str(index): text for index, text in enumerate(things.values())}, "0")
        self.price = goods_field_that_fits(game.rules.resources)
        change = button(_("Change the price"), lambda: self.made.emit(self.typed_change()))
        self.setLayout(column(self.thing, self.price, row(change, None), None, margin=_MARGIN))
        self._show_present_value()

    @property
    def _path(self) -> RulePath:
        return self._paths[self.thing.currentIndex()]

    def typed_change(self) -> Change:
        return PriceChange(self._path, self.price.value())

    def _show_present_value(self) -> None:
        self.price.show_value(goods_of(value_at(self._game.rules, self._path)), {})


class FortForm(_ChangeForm):
    def __init__(self, game: Game, names: Names) -> None:
        super().__init__(game)
        counties = game.board.counties
        self.county = ChoiceBox(lambda _key: self._show_present_value())
        self.county.offer({code: names.sector(code) for code in counties}, counties[0])
        self.fort = number_box(0, LARGEST_NUMBER, 0)
        change = button(_("Change the fort"), lambda: self.made.emit(self.typed_change()))
        fields = form_layout((_("County"), self.county), (_("Fort"), self.fort))
        self.setLayout(column(fields, row(change, None), None, margin=_MARGIN))
        self._show_present_value()

    @property
    def sectors(self) -> tuple[str, ...]:
        return (self.county.key,)

    def typed_change(self) -> Change:
        return FortChange(self.county.key, self.fort.value())

    def take_click(self, sector: str) -> None:
        if sector in self.county.offered:
            self.county.offer(self.county.offered, sector)
            self._show_present_value()

    def _show_present_value(self) -> None:
        self.fort.setValue(self._game.state.counties[self.county.key].fort)
        super()._show_present_value()


class LinkForm(_ChangeForm):
    def __init__(self, game: Game, names: Names) -> None:
        super().__init__(game)
        sectors = {code: names.sector(code) for code in game.board.sectors}
        self.first = ChoiceBox(lambda _key: self._show_present_value())
        self.second = ChoiceBox(lambda _key: self._show_present_value())
        self.first.offer(sectors, None)
        self.second.offer(sectors, None)
        self.first.setPlaceholderText(_("Choose a sector, or click it on the map"))
        self.second.setPlaceholderText(_("The other sector"))
        self._change_button = button("", self._make_change)
        self.setLayout(column(self.first, self.second, row(self._change_button, None), None, margin=_MARGIN))
        self._show_present_value()

    @property
    def sectors(self) -> tuple[str, ...]:
        return tuple(box.key for box in (self.first, self.second) if box.key)

    @property
    def _is_complete(self) -> bool:
        return len(set(self.sectors)) == 2

    @property
    def _is_linked(self) -> bool:
        return self._is_complete and self._game.board.are_linked(*self.sectors)

    def take_click(self, sector: str) -> None:
        """Take a click as the second sector if only the first is chosen, and otherwise begin another pair."""
        if self.first.key and not self.second.key:
            self.second.offer(self.second.offered, sector)
        else:
            self.first.offer(self.first.offered, sector)
            self.second.offer(self.second.offered, None)
        self._show_present_value()

    def _show_present_value(self) -> None:
        self._change_button.setText(_("Remove the link") if self._is_linked else _("Add the link"))
        self._change_button.setEnabled(self._is_complete)
        super()._show_present_value()

    def _make_change(self) -> None:
        self.made.emit(LinkChange(border(*self.sectors), is_linked=not self._is_linked))


class ChangeForms(QTabWidget):
    """The three forms, each on its tab."""

    made = Signal(object)  # a change
    pointed = Signal()

    def __init__(self, game: Game, names: Names) -> None:
        super().__init__()
        self.price = PriceForm(game)
        self.fort = FortForm(game, names)
        self.link = LinkForm(game, names)
        self._forms = (self.price, self.fort, self.link)
        for form, title in zip(self._forms, (_("Price"), _("Fort"), _("Link")), strict=True):
            self.addTab(form, title)
            form.made.connect(self.made)
            form.pointed.connect(self.pointed)
        self.currentChanged.connect(self.pointed)

    @property
    def open_form(self) -> _ChangeForm:
        return self._forms[self.currentIndex()]

    def show_game(self, game: Game) -> None:
        for form in self._forms:
            form.show_game(game)
