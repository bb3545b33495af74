"""The first screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from voevoda.campaign import SUFFIX
from voevoda.console.page import Link, Page, Toned
from voevoda.console.theme import Theme
from voevoda.console.unsaved import Unsaved
from voevoda.console.widgets import Do, button, column, holding, label, row
from voevoda.language import LANGUAGES, _, current_language


class StartScreen(QWidget):
    def __init__(
        self,
        theme: Theme,
        recent: list[str],
        *,
        new_from_scenario: Do,
        new_campaign: Do,
        new_map: Do,
        new_table: Do,
        choose: Do,
        demo: Do,
        new_realm: Do,
        realm_demo: Do,
        choose_backup: Do,
        manual: Do,
        open_file: Callable[[Path], object],
        recover: Callable[[Unsaved], object],
        speak: Callable[[str], object],
    ) -> None:
        super().__init__()
        self.demo_button = button(_("Try the demo"), demo, "" if recent else "main")
        self.new_button, self.open_button = (
            button(_("New from a scenario…"), new_from_scenario),
            button(_("Open…"), choose),
        )
        self.recent, self.problems = Page(theme), Page(theme)
        self.problems.hide()
        self._recent, self._open_file, self._recover = recent, open_file, recover
        self._problems: tuple[str, ...] = ()
        self._list()
        self.languages = {code: button(name, partial(speak, code), "small") for code, name in LANGUAGES.items()}
        for code, one in self.languages.items():
            one.setCheckable(True)
            one.setChecked(code == current_language())
        middle = holding(
            column(
                row(
                    label(_("Voevoda"), "title", wrap=False),
                    None,
                    button(_("Manual (F1)"), manual, "small"),
                    *self.languages.values(),
                ),
                label(_("The game master's console: type the cards, play the turn, print the reports."), "faint"),
                row(self.demo_button, button(_("New campaign"), new_campaign), self.open_button),
                row(button(_("New map"), new_map), self.new_button, button(_("Restore a backup…"), choose_backup)),
                row(button(_("A table for miniatures…"), new_table), None),
                row(
                    label(_("An empire game by mail:"), "faint", wrap=False),
                    button(_("New Realm game…"), new_realm),
                    button(_("The Realm demo"), realm_demo),
                    None,
                ),
                self.problems,
                label(_("Recent campaigns and maps"), "heading"),
                self.recent,
                spacing=12,
            )
        )
        middle.setFixedWidth(640)
        self.setLayout(column(None, row(None, middle, None), None, margin=20))

    def take_focus(self) -> None:
        """Enter opens the last campaign, or else the demo."""
        (self.recent if self._recent else self.demo_button).setFocus()
        if self._recent:
            self.recent.focusNextPrevChild(True)

    def _list(self) -> None:
        with self.recent as page:
            for work in Unsaved.left():
                page.line(Toned(_("An unsaved map: {title}", title=work.title), "warning"), gap=0)
                restore, discard = partial(self._recover, work), partial(self._discard, work)
                page.line(Link(_("Bring it back"), restore), " · ", Link(_("Discard"), discard), gap=8)
            for path in map(Path, self._recent):
                page.line(Link(path.name.removesuffix(SUFFIX), partial(self._open_file, path)), gap=0)
                page.line(
                    Toned(str(path.parent) if path.exists() else _("{file}: not found", file=path), "faint"), gap=8
                )
            if not self._recent:
                page.line(
                    Toned(_("None yet. The demo has a turn ready to play, on a copy that you cannot spoil."), "faint")
                )

    def _discard(self, work: Unsaved) -> None:
        work.discard()
        self._list()

    def refuse(self, problems: tuple[str, ...]) -> None:
        self._problems = problems
        with self.problems as page:
            for problem in problems:
                page.line(Toned(problem, "error"))
        self.problems.show()

    def offer(self, way_on: Link) -> None:
        """Under the cause of a refusal. Enter takes it."""
        with self.problems as page:
            for problem in self._problems[:1]:
                page.line(Toned(problem, "error"), gap=8)
            page.line(way_on)
        self.problems.setFocus()
        self.problems.focusNextPrevChild(True)
