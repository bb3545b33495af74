"""The screen of the guided start, once there is a map: the factions and their land, their kit, and the house rules."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QListWidget, QPushButton, QSizePolicy, QStackedWidget, QTabWidget, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.painting.map.mesh_outlines import MeshOutlines
from voevoda.ui.campaign.workspace import PANEL_WIDTH
from voevoda.ui.fields import ChoiceBox, form_layout
from voevoda.ui.icons import rail_button
from voevoda.ui.message_room import MessageRoom
from voevoda.ui.preferences import Preferences
from voevoda.ui.scale import scaled
from voevoda.ui.side_panel import SidePanel
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, label, row, show_message, widget_of, window_layout
from voevoda.war.files.starting_kit import Seat, new_faction
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.house_rules import rule_groups
from voevoda.war.ui.look_form import LookForm, shield_icon
from voevoda.war.ui.map_view import MapDisplay, WarMapView, bare_view
from voevoda.war.ui.new_campaign.answers import GuidedStartAnswers
from voevoda.war.ui.new_campaign.counties_tab import CountiesTab
from voevoda.war.ui.new_campaign.kit_step import KitStep
from voevoda.war.ui.rules_form import RulesForm

_SIDE_WIDTH = PANEL_WIDTH + 30
_SIDE_MARGIN = 10

# The steps are numbered as the pages of this screen. Choosing the map comes before them, in the map editor.
_MAP_STEP = -1
_FIRST_STEP = 0


class Bookmark(NamedTuple):
    """The master's place in the guided start."""

    step: int
    tab: int
    faction: int  # its row


class GuidedStartScreen(QWidget):
    """Asks for the answers step by step, beside a map that shows how the game would begin."""

    def __init__(
        self,
        answers: GuidedStartAnswers,
        theme: Theme,
        preferences: Preferences,
        *,
        create: Callable[[GuidedStartAnswers], object],
        try_out: Callable[[GuidedStartAnswers], object],
        back: Callback,
    ) -> None:
        super().__init__()
        self.answers = answers
        self._back_to_map = back
        self._outlines = MeshOutlines(answers.editable_map)
        self.map = WarMapView(
            lambda _board: self._outlines,
            bare_view(answers.editable_map, answers.rules.settings.capital_fort),
            theme.inks,
        )
        self.map.clicked.connect(self._map_clicked)

        self.counties = CountiesTab(answers, self.map, self.refuse)
        self.counties.pasted.connect(self._tell_of_paste)
        self.counties.changed.connect(self._show_game)
        self.tabs = QTabWidget()
        self.tabs.addTab(self._build_factions_tab(), _("Factions"))
        self.tabs.addTab(self.counties, _("Counties"))
        self.tabs.currentChanged.connect(self._show_game)
        self.kit = KitStep(answers, self.refuse)
        self.kit.set_chosen.connect(self._replace_rules_form)
        self.kit.changed.connect(self._show_game)
        self.kit.changed.connect(self._fit_side)
        self.rules = self._build_rules_form()
        self._steps = QStackedWidget()
        for step in (self.tabs, self.kit, self.rules):
            self._steps.addWidget(step)
        self._step_buttons = self._build_step_buttons()

        self._notice = label()
        back_button = button(_("Back"), lambda: self._go_to(self._steps.currentIndex() - 1))
        self._next_button = button(_("Next"), lambda: self._go_to(self._steps.currentIndex() + 1), "main")
        self._create_button = button(_("Create the campaign…"), partial(self._hand_answers_to, create), "main")
        buttons = row(back_button, self._next_button, self._create_button)
        side = widget_of(column(self._steps, MessageRoom(self._notice, lines=3), buttons, margin=_SIDE_MARGIN))
        self.side = SidePanel(side, _SIDE_WIDTH, preferences)
        heading = label(_("New campaign"), "heading", wrap=False)
        heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        header = [heading, button(_("Trial games…"), partial(self._hand_answers_to, try_out), "small")]
        self.setLayout(window_layout(header, list(self._step_buttons.values()), column(self.map), self.side))

        self._show_factions(selected=0)
        self._go_to(_FIRST_STEP)

    # The steps

    def bookmark(self) -> Bookmark:
        return Bookmark(self._steps.currentIndex(), self.tabs.currentIndex(), self.seats.currentRow())

    def open_at(self, bookmark: Bookmark) -> None:
        """Go to the place at which an earlier screen was left."""
        self.seats.setCurrentRow(bookmark.faction)
        self.tabs.setCurrentIndex(bookmark.tab)
        if bookmark.step != _FIRST_STEP:
            self._go_to(bookmark.step)

    def _build_step_buttons(self) -> dict[int, QPushButton]:
        buttons: dict[int, QPushButton] = {}
        steps = (("map", _("Map")), ("shield", _("Factions")), ("package", _("Kit")), ("scale", _("House rules")))
        for index, (icon, title) in enumerate(steps):
            step = _MAP_STEP + index
            buttons[step] = rail_button(icon, f"{index + 1}  {title}", partial(self._go_to, step))
        return buttons

    def _go_to(self, step: int) -> None:
        if step == _MAP_STEP:
            self._back_to_map()
            return
        self._steps.setCurrentIndex(step)
        for offered, step_button in self._step_buttons.items():
            step_button.setChecked(offered == step)
        last_step = self._steps.count() - 1
        self._next_button.setVisible(step < last_step)
        self._create_button.setVisible(step == last_step)
        if self._steps.currentWidget() is self.kit:
            self.kit.refresh()
        self._fit_side()
        self._show_game()

    def _hand_answers_to(self, use: Callable[[GuidedStartAnswers], object]) -> None:
        if not self.counties.questions.has_waiting_rows:
            use(self.answers)
            return
        self._go_to(self._steps.indexOf(self.tabs))
        self.tabs.setCurrentWidget(self.counties)
        self.refuse((_("These pasted rows are still waiting. Take them, or cancel them."),))

    def _fit_side(self) -> None:
        """Widen the side for a table of kits, as far as the map's least width allows."""
        wanted = self.kit.wanted_width if self._steps.currentWidget() is self.kit else 0
        self.side.ask_for(wanted + 2 * scaled(_SIDE_MARGIN))

    def _map_clicked(self, sector: str) -> None:
        if self.counties.isVisible():
            self.counties.brush.paint([sector])
        elif county := self.map.picture.view.counties.get(sector):
            factions = [seat.faction.id for seat in self.answers.seats]
            if county.holder in factions:
                self._show_factions(selected=factions.index(county.holder))

    # The factions

    def _build_factions_tab(self) -> QWidget:
        self.title = QLineEdit(self.answers.title, maxLength=LONGEST_NAME, placeholderText=_("The War"))
        self.title.textEdited.connect(self._store_title)
        self.seats = QListWidget()
        self.seats.currentRowChanged.connect(self._show_factions)
        self.look = LookForm(new_faction([], Name()))
        self.look.changed.connect(lambda: self._store_seat(self._selected_seat._replace(faction=self.look.look)))
        self.home = ChoiceBox(lambda province: self._store_seat(self._selected_seat._replace(home=province)))
        self.capital = ChoiceBox(self._store_capital)
        self._seat_details = widget_of(
            column(self.look, form_layout((_("Province"), self.home), (_("Capital"), self.capital)))
        )

        about = label(
            _("Each faction begins by holding its province. To share the land otherwise, open Counties."), "faint"
        )
        add_button = button(_("Add a faction"), self._add_faction, "small")
        delete_button = button(_("Delete"), self._delete_faction, "small")
        buttons = row(add_button, delete_button, None)
        return widget_of(
            column(form_layout((_("Campaign"), self.title)), about, self.seats, buttons, self._seat_details)
        )

    @property
    def _selected_seat(self) -> Seat:
        return self.answers.seats[self.seats.currentRow()]

    def _store_title(self, title: str) -> None:
        self.answers.title = title

    def _store_seat(self, seat: Seat) -> None:
        selected = self.seats.currentRow()
        self.answers.seats[selected] = seat
        self._show_factions(selected)

    def _store_capital(self, code: str) -> None:
        self.answers.choose_capital(self._selected_seat.home, code)
        self._outlines = MeshOutlines(self.answers.editable_map, self._outlines)
        self._show_game()

    def _add_faction(self) -> None:
        """Add a faction in the first province that has none, name it after that, and put the cursor in its name."""
        seats = self.answers.seats
        taken_homes = {seat.home for seat in seats}
        home = next((province for province in self.answers.possible_homes if province not in taken_homes), "")
        name = self.answers.editable_map.provinces[home].name if home else Name()
        look = new_faction([seat.faction for seat in seats], name, home)
        seats.append(Seat(look, home))
        self._show_factions(selected=len(seats) - 1)
        self.look.name.setFocus()
        self.look.name.selectAll()

    def _delete_faction(self) -> None:
        selected = self.seats.currentRow()
        if selected >= 0:
            self.answers.delete_faction(selected)
        self._show_factions(selected)

    def _show_factions(self, selected: int) -> None:
        """List the factions, and show the details of the one in this row, or in the nearest row that there is."""
        seats = self.answers.seats
        selected = min(max(selected, 0), len(seats) - 1)
        with QSignalBlocker(self.seats):
            if self.seats.count() != len(seats):
                self.seats.clear()
                self.seats.addItems([""] * len(seats))
            for index, seat in enumerate(seats):
                self.seats.item(index).setText(str(seat.faction.name))
                self.seats.item(index).setIcon(shield_icon(seat.faction))
            self.seats.setCurrentRow(selected)
        self._seat_details.setVisible(bool(seats))
        if seats:
            self._show_seat(seats[selected])
        self._show_game()

    def _show_seat(self, seat: Seat) -> None:
        map_ = self.answers.editable_map
        self.look.show_look(seat.faction)
        homes = {province: f"{province} · {map_.provinces[province].name}" for province in self.answers.possible_homes}
        self.home.offer({"": "—", **homes}, seat.home)
        counties = {code: f"{code} {map_.sectors[code].name}" for code in map_.counties_of.get(seat.home, ())}
        capital = map_.provinces[seat.home].capital if seat.home else None
        self.capital.offer({"": "—", **counties}, capital or "")
        self.capital.setEnabled(bool(seat.home))

    # The house rules

    def _build_rules_form(self) -> RulesForm:
        form = RulesForm(self.answers.rules, rule_groups(self.answers.rules))
        form.changed.connect(self._store_rules)
        return form

    def _replace_rules_form(self) -> None:
        """Build the form again, since another set has other rows."""
        self._steps.removeWidget(self.rules)
        self.rules.deleteLater()
        self.rules = self._build_rules_form()
        self._steps.addWidget(self.rules)

    def _store_rules(self) -> None:
        self.answers.change_rules(self.rules.rules)
        self._show_game()

    # The game that the answers would make

    def _show_game(self) -> None:
        is_painting = self._steps.currentWidget() is self.tabs and self.tabs.currentWidget() is self.counties
        try:
            game = self.answers.make_game()
        except RefusalError as refusal:
            self.counties.setEnabled(False)  # the map does not show the answers as they are now
            self.refuse(refusal.problems)
            return
        self.counties.setEnabled(True)
        if is_painting:
            self.counties.show_game(game)
        else:
            self.map.show_picture(MapDisplay(master_view(game)))
        show_message(self._notice, "\n".join(self.answers.warnings(game)), "warning")

    def _tell_of_paste(self, lines: list[str]) -> None:
        """Say what a table came to, above the warnings that there are."""
        warnings = self._notice.text().splitlines()
        show_message(self._notice, "\n".join([*lines, *warnings]), "warning" if warnings else "good")

    def refuse(self, problems: tuple[str, ...]) -> None:
        """Tell the master why the campaign cannot be made."""
        show_message(self._notice, "\n".join(problems), "error")
