"""The first screen."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton, QWidget

from voevoda.base.language import LANGUAGES, _, current_language
from voevoda.map_editor.unsaved import UnsavedMap
from voevoda.realm.client.kept_games import kept_games
from voevoda.realm.ruleset import REALM
from voevoda.shell import file_dialogs
from voevoda.shell.shell_host import ShellHost
from voevoda.storage import SUFFIX
from voevoda.ui.icons import IconButton
from voevoda.ui.keys import key_name
from voevoda.ui.mode import Mode
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, label, row, widget_of
from voevoda.war.ruleset import WAR, open_large_demo

_WIDTH = 720


class StartScreen(QWidget):
    """Offers the ways to begin, and lists the recent files."""

    def __init__(self, host: ShellHost) -> None:
        super().__init__()
        self._host = host
        self._recent_files = [Path(name) for name in host.preferences.values.recent]
        self._kept_games = kept_games()
        self._first_problem = ""
        self.recent = TextPage(host.theme)
        self.problems = TextPage(host.theme)
        self.problems.hide()
        self._list_recent_files()
        middle = widget_of(
            column(
                self._title_row(),
                label(_("The game master's console: type the cards, play the turn, print the reports."), "faint"),
                self._ways_to_begin(),
                self.problems,
                label(_("Recent campaigns and maps"), "heading"),
                self.recent,
                spacing=12,
            )
        )
        middle.setFixedWidth(scaled(_WIDTH))
        self.setLayout(column(None, row(None, middle, None), None, margin=20))

    def _title_row(self) -> QLayout:
        self.languages = {code: self._language_button(code, name) for code, name in LANGUAGES.items()}
        manual = button(_("Manual ({key})", key=key_name("F1")), self._host.show_manual, "small")
        return row(label(_("Voevoda"), "title", wrap=False), None, manual, *self.languages.values())

    def _language_button(self, code: str, name: str) -> QPushButton:
        choice = button(name, partial(self._host.set_language, code), "small")
        choice.setCheckable(True)
        choice.setChecked(code == current_language())
        return choice

    def _ways_to_begin(self) -> QLayout:
        """Return the buttons in three columns, each under its heading."""
        columns: dict[str, Sequence[QWidget]] = {
            _("To look around"): self._demo_buttons(),
            _("Your own game"): self._campaign_buttons(),
            _("Maps and other games"): self._other_buttons(),
        }
        grid = QGridLayout()
        grid.setContentsMargins(0, scaled(10), 0, scaled(10))
        grid.setHorizontalSpacing(scaled(16))
        grid.setVerticalSpacing(scaled(6))
        for place, (heading, buttons) in enumerate(columns.items()):
            grid.setColumnStretch(place, 1)
            for line, widget in enumerate([label(heading, "heading", wrap=False), *buttons]):
                grid.addWidget(widget, line, place)
        return grid

    def _demo_buttons(self) -> list[QPushButton]:
        open_demo = self._host.open_campaign_with
        role = "" if self._recent_files or self._kept_games else "main"
        self.demo_button = IconButton("play", _("Try the demo"), partial(open_demo, WAR.open_demo), role)
        self.lesson_button = IconButton("swords", _("Play the computer…"), self._offer_lesson)
        return [
            self.demo_button,
            IconButton("castle", _("The large demo"), partial(open_demo, open_large_demo)),
            self.lesson_button,
            IconButton("crown", _("The Realm demo"), partial(open_demo, REALM.open_demo)),
        ]

    def _offer_lesson(self) -> None:
        from voevoda.war.ui.computer.lesson_menu import offer_factions

        offer_factions(self._host, under=self.lesson_button)

    def _campaign_buttons(self) -> list[QPushButton]:
        host = self._host
        self.open_button = IconButton("folder-open", _("Open…"), partial(file_dialogs.choose_file_to_open, host))
        from_scenario = partial(file_dialogs.new_from_scenario, host)
        self.new_button = IconButton("file-text", _("New from a scenario…"), from_scenario)
        return [
            IconButton("file-plus", _("New campaign"), partial(WAR.set_up_campaign, host)),
            self.new_button,
            self.open_button,
            IconButton("archive-restore", _("Restore a backup…"), partial(file_dialogs.choose_backup, host)),
        ]

    def _other_buttons(self) -> list[QWidget]:
        host = self._host
        return [
            IconButton("map", _("New map"), partial(host.use_map_editor, lambda editor: editor.new_map())),
            IconButton("dices", _("A table for miniatures…"), partial(file_dialogs.new_table, host)),
            IconButton("mail", _("New Realm game…"), partial(REALM.set_up_campaign, host)),
            IconButton("scroll-text", _("Play from a report…"), host.choose_reports),
            label(_("Realm is an empire game by mail."), "faint"),
        ]

    def take_focus(self) -> None:
        """Put the focus where Enter opens the last campaign, or else the demo."""
        if self._recent_files or self._kept_games:
            self.recent.setFocus()
            self.recent.focusNextPrevChild(True)
        else:
            self.demo_button.setFocus()

    def _list_recent_files(self) -> None:
        with self.recent as page:
            for unsaved in UnsavedMap.find_abandoned():
                page.line(Styled(_("An unsaved map: {title}", title=unsaved.title), "warning"), gap=0)
                recover = Link(_("Bring it back"), partial(self._recover, unsaved))
                discard = Link(_("Discard"), partial(self._discard, unsaved))
                page.line(recover, " · ", discard, gap=8)
            for path in self._recent_files:
                page.line(Link(path.name.removesuffix(SUFFIX), partial(self._host.open_file, path)), gap=0)
                place = str(path.parent) if path.exists() else _("{file}: not found", file=path)
                page.line(Styled(place, "faint"), gap=8)
            for folder, game in self._kept_games:
                page.line(Link(f"{game.title} · {game.state}", partial(self._host.open_kept_game, folder)), gap=0)
                page.line(Styled(_("Realm: your orders for turn {turn}", turn=game.turn), "faint"), gap=8)
            if not (self._recent_files or self._kept_games):
                hint = _("None yet. The demo has a turn ready to play, on a copy that you cannot spoil.")
                page.line(Styled(hint, "faint"))

    def _recover(self, unsaved: UnsavedMap) -> None:
        self._host.use_map_editor(lambda editor: editor.recover(unsaved))

    def _discard(self, unsaved: UnsavedMap) -> None:
        unsaved.discard()
        self._list_recent_files()

    def refuse(self, problems: Sequence[str]) -> None:
        """Show why a file could not be opened or made."""
        self._first_problem = problems[0] if problems else ""
        with self.problems as page:
            for problem in problems:
                page.line(Styled(problem, "error"))
        self.problems.show()

    def offer(self, way_on: Link) -> None:
        """Show a link under the cause of the last refusal, where Enter follows it."""
        with self.problems as page:
            page.line(Styled(self._first_problem, "error"), gap=8)
            page.line(way_on)
        self.problems.setFocus()
        self.problems.focusNextPrevChild(True)


class StartMode(Mode):
    """The window while nothing is open."""

    def __init__(self, host: ShellHost) -> None:
        self._host = host

    @property
    def title(self) -> str:
        return ""

    @property
    def help_page(self) -> tuple[str, int]:
        return "campaign", 0

    def build(self) -> QWidget:
        self._screen = StartScreen(self._host)
        return self._screen

    def shown(self) -> None:
        self._screen.take_focus()

    def refuse(self, problems: Sequence[str]) -> None:
        self._screen.refuse(problems)

    def offer(self, way_on: Link) -> None:
        """Offer a way on after a refusal, such as a backup to restore."""
        self._screen.offer(way_on)
