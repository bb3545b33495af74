"""The first screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from voevoda.console.page import Link, Page, Toned
from voevoda.console.theme import Theme
from voevoda.console.widgets import Do, button, column, holding, label, row
from voevoda.language import LANGUAGES, _, current_language


class StartScreen(QWidget):
    def __init__(
        self,
        theme: Theme,
        recent: list[str],
        *,
        new: Do,
        choose: Do,
        demo: Do,
        open_file: Callable[[Path], object],
        speak: Callable[[str], object],
    ) -> None:
        super().__init__()
        self.demo_button = button(_("Try the demo"), demo, "" if recent else "main")
        self.new_button, self.open_button = button(_("New from a scenario…"), new), button(_("Open…"), choose)
        self.recent, self.problems = Page(theme), Page(theme)
        self.problems.hide()
        with self.recent as page:
            for path in map(Path, recent):
                page.line(Link(path.stem, partial(open_file, path)), gap=0)
                page.line(
                    Toned(str(path.parent) if path.exists() else _("{file}: not found", file=path), "faint"), gap=8
                )
            if not recent:
                page.line(
                    Toned(_("None yet. The demo has a turn ready to play, on a copy that you cannot spoil."), "faint")
                )
        self.languages = {code: button(name, partial(speak, code), "small") for code, name in LANGUAGES.items()}
        for code, one in self.languages.items():
            one.setCheckable(True)
            one.setChecked(code == current_language())
        middle = holding(
            column(
                row(label(_("Voevoda"), "title", wrap=False), None, *self.languages.values()),
                label(_("The game master's console: type the cards, play the turn, print the reports."), "faint"),
                row(self.demo_button, self.new_button, self.open_button),
                self.problems,
                label(_("Recent campaigns"), "heading"),
                self.recent,
                spacing=12,
            )
        )
        middle.setFixedWidth(640)
        self.setLayout(column(None, row(None, middle, None), None, margin=20))

    def refuse(self, problems: tuple[str, ...]) -> None:
        with self.problems as page:
            for problem in problems:
                page.line(Toned(problem, "error"))
        self.problems.show()
