"""The map's flaws, found afresh after every edit."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtCore import Signal

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.map_editor.document import Document
from voevoda.maps.analysis.checks import INDEPENDENT, Flaw, Kind, find_flaws, fix_all
from voevoda.maps.model.editable_map import Plan
from voevoda.ui.page import Link, Page, Part, Toned
from voevoda.ui.tasks import Task
from voevoda.ui.theme import Theme

_PAUSE_MS = 150
_MOST_LISTED = 40  # of a kind


def _flaws(plan: Plan) -> list[Flaw]:
    found = []
    for flaw in find_flaws(plan):
        progress.report(0)
        found.append(flaw)
    return found


def _heading(kind: Kind) -> str:
    return {
        "code": _("Repeated or look-alike codes"),
        "overlap": _("Overlaps"),
        "gap": _("Gaps"),
        "unreachable": _("Out of reach"),
        "capital": _("No capital"),
        "pieces": _("Provinces in pieces"),
        "sliver": _("Slivers"),
        "short": _("Borders too short to see"),
    }[kind]


class ChecksPanel(Page):
    counted = Signal()
    pointed = Signal(object)  # a flaw

    def __init__(self, document: Document, theme: Theme) -> None:
        super().__init__(theme)
        self._document = document
        self._checked: Plan | None = None
        self._written: list[Flaw] | None = None
        self.flaws: list[Flaw] = []
        self.task = Task(self)
        self.task.done.connect(self._found)

    def check(self) -> None:
        if self._document.plan is not self._checked:
            self._checked = self._document.plan
            self.task.start(partial(_flaws, self._checked), _PAUSE_MS)

    def _found(self, flaws: list[Flaw]) -> None:
        self.flaws = flaws
        self.counted.emit()
        if self.isVisible():
            self.refresh()

    def _fix(self, text: str, apply: Callable[[Plan], Plan]) -> None:
        if not self.task.is_busy:  # or the list is of the map as it was
            self._document.edit(text, apply)

    def refresh(self) -> None:
        if self._written is self.flaws:
            return
        self._written = self.flaws
        with self as page:
            if not self.flaws and not self.task.is_busy:
                page.line(Toned("✓ " + _("No flaws. The map is checked again after every edit."), "good"))
            kinds = list(dict.fromkeys(flaw.kind for flaw in self.flaws))
            for kind, some in groupby(sorted(self.flaws, key=lambda one: kinds.index(one.kind)), lambda one: one.kind):
                self._write(page, kind, list(some))

    def _write(self, page: Page, kind: Kind, flaws: list[Flaw]) -> None:
        mend_all = Link(_("mend all"), partial(self._fix, _heading(kind), partial(fix_all, flaws=flaws)))
        page.heading(
            f"{_heading(kind)} ({len(flaws)})", *((" · ", mend_all) if flaws[1:] and kind in INDEPENDENT else ())
        )
        for flaw in flaws[:_MOST_LISTED]:
            links = [Link(fix.text, partial(self._fix, fix.text, fix.apply)) for fix in flaw.fixes]
            links[:0] = [Link(_("Show"), partial(self.pointed.emit, flaw))] if flaw.place else []
            parts: list[Part] = [part for link in links for part in (" · ", link)]
            page.line(flaw.text, gap=0)
            page.line(*parts[1:], indent=12, gap=7)
        if flaws[_MOST_LISTED:]:
            page.line(Toned(_("And {count} more.", count=len(flaws) - _MOST_LISTED), "faint"))
