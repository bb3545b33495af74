"""The page on which one trial game is stepped through, with the resolver's own tabs and player."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.maps.model.board import Board
from voevoda.painting.map.outlines import Outlines
from voevoda.ui.campaign.workspace import PANEL_WIDTH
from voevoda.ui.fields import ChoiceBox, number_box
from voevoda.ui.host import Host
from voevoda.ui.page import TextPage
from voevoda.ui.side_panel import SidePanel
from voevoda.ui.widgets import Callback, button, column, label, row, shortcut, widget_of
from voevoda.war.ui.map_view import WarMapView
from voevoda.war.ui.resolve.battle_view import BattleView
from voevoda.war.ui.resolve.player import TurnPlayer
from voevoda.war.ui.resolve.steps_tab import StepsTab
from voevoda.war.ui.resolve.summary import SummaryActions, SummaryWriter
from voevoda.war.ui.resolve.tabs import TurnTabs
from voevoda.war.ui.resolve.why_tab import Topic
from voevoda.war.ui.trials.runner import ReplayedGame


class ReplayPage(QWidget):
    """Shows a game that is only in memory, so nothing in it can be overruled or committed."""

    game_chosen = Signal(int)

    def __init__(self, game: ReplayedGame, host: Host, back: Callback) -> None:
        super().__init__()
        self._game = game
        theme = host.theme
        self.map = WarMapView(self._outlines_of, game.timelines[game.turn_index].before, theme.inks)
        self.map.clicked.connect(self._map_clicked)

        self.number = number_box(1, game.run.trial.terms.games, game.number)
        self.number.setAccessibleName(_("Game number"))
        open_button = button(_("Open the game"), self._open_typed_game)
        for key in ("Return", "Enter"):
            shortcut(self.number, key, self._open_typed_game, only_in_focus=True)
        self._which_trial = label(role="faint", wrap=False)
        self.turns = ChoiceBox(lambda key: self._go_to_turn(int(key)))
        self._previous_button = button(_("The turn before"), partial(self._go_by, -1))
        self._previous_button.setToolTip("Shift+N")
        self._next_button = button(_("Next turn (N)"), partial(self._go_by, 1))

        steps_tab = StepsTab(theme)
        self.battle_view = BattleView(theme, self.map, is_snug=True)
        self.battle_view.hide()
        self.player = TurnPlayer(self.map, self.battle_view, steps_tab)
        self.tabs = TurnTabs(self.player, steps_tab, theme, write_summary=self._write_summary)
        self.player.moved.connect(self._keep_moment)

        game_row = row(label(_("Game number"), wrap=False), self.number, open_button, None)
        game_row.addWidget(self._which_trial, alignment=Qt.AlignmentFlag.AlignRight)
        turn_row = row(self._previous_button, self.turns, self._next_button)
        turn_row.setStretch(1, 1)
        buttons = row(button(_("Why? (W)"), self.tabs.explain_step), None, button(_("Back to the report"), back))
        panel = widget_of(column(game_row, turn_row, self.tabs, self.player, buttons, margin=10))
        self.side = SidePanel(panel, PANEL_WIDTH, host.preferences)
        layout = row(self.map, self.side, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        shortcut(self, "W", self.tabs.explain_step)
        shortcut(self, "N", partial(self._go_by, 1))
        shortcut(self, "Shift+N", partial(self._go_by, -1))

    def _outlines_of(self, _board: Board) -> Outlines:
        return self._game.run.ground.outlines

    def show_game(self, game: ReplayedGame, which_trial: str) -> None:
        """Show a game at the place where the master has left it."""
        if game is not self._game:
            self.player.timeline = None  # or the tabs would take its turn for the same one, played again
        self._game = game
        self._which_trial.setText(which_trial)
        self.number.setMaximum(game.run.trial.terms.games)
        self.number.setValue(game.number)
        self._show_turn()
        self.tabs.focus_open_tab()

    def _open_typed_game(self) -> None:
        self.number.interpretText()
        self.game_chosen.emit(self.number.value())

    def _go_by(self, turns: int) -> None:
        index = self._game.turn_index + turns
        if 0 <= index < len(self._game.timelines):
            self._go_to_turn(index)

    def _go_to_turn(self, index: int) -> None:
        self.player.pause()
        self._game.turn_index = index
        self._game.moment = None
        self._show_turn()
        self.tabs.focus_open_tab()

    def _show_turn(self) -> None:
        game = self._game
        numbers = [timeline.turn.number for timeline in game.timelines]
        titles = [_("Game {game}, turn {turn}", game=game.number, turn=number) for number in numbers]
        self.turns.offer({str(index): title for index, title in enumerate(titles)}, str(game.turn_index))
        self._previous_button.setEnabled(game.turn_index > 0)
        self._next_button.setEnabled(game.turn_index < len(numbers) - 1)
        self.tabs.follow(game.timelines[game.turn_index])
        if game.moment is not None:
            self.player.moment = game.moment
        self.player.draw()
        self.tabs.write_open_tab()

    def _keep_moment(self) -> None:
        self._game.moment = self.player.moment

    def _write_summary(self, page: TextPage) -> None:
        actions = SummaryActions(
            go_to=self.player.go_to,
            explain_unit=lambda unit: self.tabs.explain(Topic("unit", unit)),
            link_to_table=lambda _battle: None,
            answer=None,
            withdraw=None,
            slips=None,
        )
        writer = SummaryWriter(page, self.tabs.timeline, actions)
        writer.write_outcome()
        writer.write_purchases(self._game.purchases[self._game.turn_index])

    def _map_clicked(self, sector: str, unit: str) -> None:
        if sector:
            self.tabs.why.search.clearFocus()
            self.tabs.explain(Topic("unit", unit) if unit else Topic("sector", sector))
