"""The page on which a trial is set up: its terms and its changes, beside the map of the position."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFormLayout, QScrollArea, QSizePolicy, QSpinBox, QWidget

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.ui.campaign.workspace import PANEL_WIDTH
from voevoda.ui.fields import ChoiceBox, form_layout, number_box
from voevoda.ui.host import Host
from voevoda.ui.keys import key_name
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.scale import scaled
from voevoda.ui.side_panel import SidePanel
from voevoda.ui.widgets import Callback, button, column, label, row, scrolling, widget_of
from voevoda.war.rules.computer.styles import SENSIBLE, style_names
from voevoda.war.rules.trials.terms import MOST_GAMES, MOST_TURNS
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names
from voevoda.war.ui.map_view import MapDisplay, WarMapView
from voevoda.war.ui.trials.change_forms import ChangeForms
from voevoda.war.ui.trials.runner import TrialRunner

_LARGEST_SEED = 2**31 - 1  # that a spin box can hold
_LONGEST_FACTION_NAME = 28
_LEAST_LIST_HEIGHT = 70


class TermsPage(QWidget):
    """Writes whatever is entered straight into the runner's plan."""

    def __init__(self, runner: TrialRunner, host: Host, run: Callback) -> None:
        super().__init__()
        self._runner = runner
        self._view = master_view(runner.ground.game)
        self.map = WarMapView(lambda _board: runner.ground.outlines, self._view, host.theme.inks)
        self.map.clicked.connect(self._map_clicked)

        plan = runner.plan
        self.games = number_box(1, MOST_GAMES, plan.games)
        self.turns = number_box(1, MOST_TURNS, plan.turns)
        self.seed = number_box(0, _LARGEST_SEED, plan.seed)
        self.seed.setToolTip(_("The same seed plays the same games."))
        for box in (self.games, self.turns, self.seed):
            box.valueChanged.connect(self._store_numbers)
        self.ready_starts = ChoiceBox(lambda key: runner.choose_ready_start(int(key)))
        self.styles: dict[str, ChoiceBox] = {}
        self._style_rows = widget_of(self._build_style_rows())
        self.shows_styles = QCheckBox(_("Choose a style for each faction"))
        self.shows_styles.toggled.connect(self._show_styles)

        self.forms = self._build_forms()
        self._forms_place = column(self.forms)
        self.changes = TextPage(host.theme)
        self.changes.setMinimumHeight(scaled(_LEAST_LIST_HEIGHT))
        self.changes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.run_button = button(_("Run the trial"), run, "main")
        self.run_button.setToolTip(key_name("Ctrl+Enter"))

        panel = widget_of(column(self._lay_out_fields(), self.run_button, margin=10))
        self.side = SidePanel(panel, PANEL_WIDTH, host.preferences)
        layout = row(self.map, self.side, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.games)

        self._style_rows.hide()
        self.shows_styles.setChecked(any(box.key != SENSIBLE for box in self.styles.values()))
        runner.ground_changed.connect(self._show_ground)
        self._list_changes()

    def _lay_out_fields(self) -> QScrollArea:
        runner = self._runner
        numbers = row(
            *_titled(_("Games"), self.games), *_titled(_("Turns"), self.turns), *_titled(_("Seed"), self.seed)
        )
        fields = column(
            label(_("Computer players play this position many times over, to show whether it is fair.")),
            label(runner.source.about(), "faint"),
        )
        if starts := runner.source.ready_starts:
            names = {str(index): str(start.name) for index, start in enumerate(starts)}
            self.ready_starts.offer(names, str(runner.plan.ready_start))
            fields.addLayout(form_layout((_("Set of rules"), self.ready_starts)))
        fields.addLayout(column(numbers, self.shows_styles, self._style_rows))
        fields.addSpacing(scaled(8))
        fields.addWidget(label(_("What if…"), "heading"))
        fields.addWidget(
            label(_("These changes are for the trial only. They are not made in the campaign or the map."))
        )
        fields.addLayout(self._forms_place)
        fields.addWidget(self.changes, stretch=1)

        return scrolling(widget_of(fields))

    # The terms

    def _store_numbers(self) -> None:
        plan = self._runner.plan
        plan.games = self.games.value()
        plan.turns = self.turns.value()
        plan.seed = self.seed.value()

    def _build_style_rows(self) -> QFormLayout:
        styles = self._runner.plan.styles
        rows = form_layout()
        for key, faction in self._view.factions.items():
            if not faction.retired:
                box = ChoiceBox(partial(self._store_style, key))
                box.offer(style_names(), styles.get(key, SENSIBLE))
                rows.addRow(label(excerpt(str(faction.name), _LONGEST_FACTION_NAME), wrap=False), box)
                self.styles[key] = box
        return rows

    def _store_style(self, faction: str, style: str) -> None:
        self._runner.plan.styles[faction] = style

    def _show_styles(self) -> None:
        self._style_rows.setVisible(self.shows_styles.isChecked())

    # The changes

    def _build_forms(self) -> ChangeForms:
        forms = ChangeForms(self._runner.ground.game, Names(self._view))
        forms.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        forms.made.connect(self._runner.add_change)
        forms.pointed.connect(self._draw)
        self._forms_start = self._runner.plan.ready_start
        return forms

    def _show_ground(self) -> None:
        game = self._runner.ground.game
        self._view = master_view(game)
        if self._forms_start == self._runner.plan.ready_start:
            self.forms.show_game(game)
        else:  # another set has other things to buy, and other resources
            self.forms.hide()
            self.forms.deleteLater()
            self.forms = self._build_forms()
            self._forms_place.addWidget(self.forms)
        self._list_changes()
        self._draw()

    def _list_changes(self) -> None:
        runner = self._runner
        unchanged = runner.unchanged.game
        with self.changes as page:
            for change in runner.plan.changes:
                page.line(
                    change.describe(unchanged), " · ", Link(_("put it back"), partial(runner.remove_change, change))
                )
            if not runner.plan.changes:
                page.line(Styled(_("Nothing is changed. The next trial is shown beside the one before it."), "faint"))

    def _draw(self) -> None:
        self.map.show_picture(MapDisplay(self._view, lit=self.forms.open_form.sectors))

    def _map_clicked(self, sector: str) -> None:
        if sector:
            self.forms.open_form.take_click(sector)


def _titled(title: str, box: QSpinBox) -> tuple[QWidget, QWidget]:
    box.setAccessibleName(title)
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    caption = label(title, wrap=False)
    caption.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return caption, box
