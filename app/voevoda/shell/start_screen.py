"""The first screen."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton, QWidget

from voevoda.base.errors import excerpt
from voevoda.base.language import LANGUAGES, _, current_language
from voevoda.base.paths import user_data_folder
from voevoda.map_editor.unsaved import UnsavedMap
from voevoda.realm.client.kept_games import kept_games
from voevoda.realm.ruleset import REALM
from voevoda.shell import file_dialogs
from voevoda.shell.shell_host import ShellHost
from voevoda.storage import SUFFIX
from voevoda.ui.icons import IconButton
from voevoda.ui.keys import key_name
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import Callback, button, column, label, row, widget_of
from voevoda.war.ruleset import WAR, open_large_demo

_WIDTH = 720
_ROOM_ABOVE = 50
_LONGEST_NAME = 50  # in characters, on the leading button


class StartScreen(QWidget):
    """Leads with one thing to do: the demo for a newcomer, and the last game for anyone else."""

    def __init__(self, host: ShellHost) -> None:
        super().__init__()
        self._host = host
        self._recent_files = [Path(name) for name in host.preferences.values.recent]
        self._kept_games = kept_games()
        self._is_newcomer = not (self._recent_files or self._kept_games)
        self._first_problem = ""
        self.recent = TextPage(host.theme)
        self._recent_heading = label(_("Recent campaigns and maps"), "heading")
        self.problems = TextPage(host.theme)
        self.problems.hide()
        middle = widget_of(
            column(
                self._title_row(),
                label(_("The game master's console: type the cards, play the turn, print the reports."), "faint"),
                self._lead(),
                self._usual_ways(),
                self._other_ways(),
                self.problems,
                self._recent_heading,
                self.recent,
                spacing=12,
            )
        )
        self._list_recent_files()
        middle.setFixedWidth(scaled(_WIDTH))
        # It hangs from the top, so that nothing moves under the mouse when more is unfolded.
        whole = column(row(None, middle, None), None, margin=20)
        whole.insertSpacing(0, scaled(_ROOM_ABOVE))
        self.setLayout(whole)

    def _title_row(self) -> QLayout:
        self.languages = {code: self._language_button(code, name) for code, name in LANGUAGES.items()}
        manual = button(_("Manual ({key})", key=key_name("F1")), self._host.show_manual, "small")
        return row(label(_("Voevoda"), "title", wrap=False), None, manual, *self.languages.values())

    def _language_button(self, code: str, name: str) -> QPushButton:
        choice = button(name, partial(self._host.set_language, code), "small")
        choice.setCheckable(True)
        choice.setChecked(code == current_language())
        return choice

    def _lead(self) -> QLayout:
        """Return the large button, which Enter presses, with a line that explains it."""
        host = self._host
        do: Callback
        if self._recent_files:
            path = self._recent_files[0]
            text = _lead_text_for(path)
            about = _place_of(path)
            do = partial(host.open_file, path)
        elif self._kept_games:
            folder, game = self._kept_games[0]
            text = _continue_text(f"{game.title} · {game.state}")
            about = _("Realm: your orders for turn {turn}", turn=game.turn)
            do = partial(host.open_kept_game, folder)
        else:
            text = _("Try the demo")
            about = _("Hints lead you through one cycle. It is a copy that you cannot spoil.")
            do = self._open_demo
        self.lead_button = IconButton("play", text, do, "main")
        self.lead_button.setProperty("leads", True)
        lead = column(self.lead_button, label(about, "faint"))
        lead.setContentsMargins(0, scaled(12), 0, scaled(12))
        return lead

    def _open_demo(self) -> None:
        self._host.open_campaign_with(WAR.open_demo)

    def _usual_ways(self) -> QLayout:
        host = self._host
        buttons: list[QPushButton] = [
            IconButton("file-plus", _("New campaign"), partial(WAR.set_up_campaign, host)),
            IconButton("folder-open", _("Open…"), partial(file_dialogs.choose_file_to_open, host)),
        ]
        if not self._is_newcomer:
            buttons.append(IconButton("play", _("Try the demo"), self._open_demo))
        self._more_button = IconButton("chevron-right", _("More"), self._fold_or_unfold)
        self._more_button.setCheckable(True)
        return row(*buttons, self._more_button, spacing=10)

    def _fold_or_unfold(self) -> None:
        self._folded.setVisible(self._more_button.isChecked())

    def _other_ways(self) -> QWidget:
        """Return what a plain War game does not need, in three columns. It is hidden until More is pressed."""
        columns = {
            _("Your own game"): self._own_game_buttons(),
            _("To look around"): self._demo_buttons(),
            _("Realm, a game by mail"): self._realm_buttons(),
        }
        grid = QGridLayout()
        grid.setContentsMargins(0, scaled(6), 0, scaled(6))
        grid.setHorizontalSpacing(scaled(10))
        grid.setVerticalSpacing(scaled(6))
        for place, (heading, buttons) in enumerate(columns.items()):
            grid.setColumnStretch(place, 1)
            for line, widget in enumerate([label(heading, "heading", wrap=False), *buttons]):
                grid.addWidget(widget, line, place)
        self._folded = widget_of(grid)
        self._folded.hide()
        return self._folded

    def _own_game_buttons(self) -> list[QPushButton]:
        host = self._host
        return [
            IconButton("map", _("New map"), partial(host.use_map_editor, lambda editor: editor.new_map())),
            IconButton("file-text", _("New from a scenario…"), partial(file_dialogs.new_from_scenario, host)),
            IconButton("archive-restore", _("Restore a backup…"), partial(file_dialogs.choose_backup, host)),
        ]

    def _demo_buttons(self) -> list[QPushButton]:
        host = self._host
        self.lesson_button = IconButton("swords", _("Play the computer…"), self._offer_lesson)
        return [
            IconButton("castle", _("The large demo"), partial(host.open_campaign_with, open_large_demo)),
            self.lesson_button,
            IconButton("dices", _("A table for miniatures…"), partial(file_dialogs.new_table, host)),
        ]

    def _offer_lesson(self) -> None:
        from voevoda.war.ui.computer.lesson_menu import offer_factions

        offer_factions(self._host, under=self.lesson_button)

    def _realm_buttons(self) -> list[QPushButton]:
        host = self._host
        return [
            IconButton("crown", _("The Realm demo"), partial(host.open_campaign_with, REALM.open_demo)),
            IconButton("mail", _("New Realm game…"), partial(REALM.set_up_campaign, host)),
            IconButton("scroll-text", _("Play from a report…"), host.choose_reports),
        ]

    def _list_recent_files(self) -> None:
        unsaved_maps = UnsavedMap.find_abandoned()
        with self.recent as page:
            for unsaved in unsaved_maps:
                page.line(Styled(_("An unsaved map: {title}", title=unsaved.title), "warning"), gap=0)
                recover = Link(_("Bring it back"), partial(self._recover, unsaved))
                discard = Link(_("Discard"), partial(self._discard, unsaved))
                page.line(recover, " · ", discard, gap=8)
            for path in self._recent_files:
                page.line(Link(_name_of(path), partial(self._host.open_file, path)), gap=0)
                page.line(Styled(_place_of(path), "faint"), gap=8)
            for folder, game in self._kept_games:
                page.line(Link(f"{game.title} · {game.state}", partial(self._host.open_kept_game, folder)), gap=0)
                page.line(Styled(_("Realm: your orders for turn {turn}", turn=game.turn), "faint"), gap=8)
        is_empty = self._is_newcomer and not unsaved_maps
        self._recent_heading.setHidden(is_empty)
        self.recent.setHidden(is_empty)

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

    def offer(self, text: str, do: Callback) -> None:
        """Show a link under the cause of the last refusal, where Enter follows it."""
        with self.problems as page:
            page.line(Styled(self._first_problem, "error"), gap=8)
            page.line(Link(text, do))
        self.problems.setFocus()
        self.problems.focusNextPrevChild(True)


def _name_of(path: Path) -> str:
    return path.name.removesuffix(SUFFIX)


def _place_of(path: Path) -> str:
    return str(path.parent) if path.exists() else _("{file}: not found", file=path)


def _lead_text_for(path: Path) -> str:
    if not path.exists():
        # Trying to open it leads to its newest good backup.
        return _("Look for a backup: {name}", name=excerpt(_name_of(path), _LONGEST_NAME))
    if path.is_relative_to(user_data_folder().resolve()):
        return _("Continue the demo")
    return _continue_text(_name_of(path))


def _continue_text(name: str) -> str:
    return _("Continue: {name}", name=excerpt(name, _LONGEST_NAME))
