"""The panel that lists the map's flaws, which are found afresh after every edit."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from voevoda.base.language import _
from voevoda.map_editor.document import MapDocument
from voevoda.maps.analysis.checks import KINDS_FIXABLE_AT_ONCE, Flaw, FlawKind, find_flaws, fix_all
from voevoda.maps.model.editable_map import EditableMap
from voevoda.ui.page import Link, Part, Styled, TextPage
from voevoda.ui.tasks import Task
from voevoda.ui.theme import Theme

_PAUSE_MS = 150  # after an edit, in case another follows
_MOST_LISTED_OF_A_KIND = 40
_SEPARATOR = " · "


class ChecksPanel(TextPage):
    """Checks the map in another thread, and offers links that show or mend each flaw."""

    flaws_changed = Signal()
    flaw_clicked = Signal(object)  # the flaw that the master wants to be shown

    def __init__(self, document: MapDocument, theme: Theme) -> None:
        super().__init__(theme)
        self._document = document
        self._checked_map: EditableMap | None = None
        self._listed_flaws: list[Flaw] | None = None
        self.flaws: list[Flaw] = []
        self.task = Task(self)
        self.task.done.connect(self._flaws_found)

    def check_map(self) -> None:
        """Begin to check the map, if it has changed."""
        if self._document.editable_map is not self._checked_map:
            self._checked_map = self._document.editable_map
            self.task.start(partial(_list_flaws, self._checked_map), _PAUSE_MS)

    def hold(self, is_held: bool) -> None:
        """Put the check off while a tool has the mouse. A busy thread makes the window several times slower."""
        if is_held and self.task.is_busy:
            self.task.abandon()
            self._checked_map = None
        elif not is_held:
            self.check_map()

    def _flaws_found(self, flaws: list[Flaw]) -> None:
        self.flaws = flaws
        self.flaws_changed.emit()
        if self.isVisible():
            self.refresh()

    def _apply_fix(self, title: str, fix: Callable[[EditableMap], EditableMap]) -> None:
        # While a check is running or put off, the fixes on the page are for an earlier map.
        if self._checked_map is not None and not self.task.is_busy:
            self._document.edit(title, fix)

    def refresh(self) -> None:
        """List the flaws that were last found, kind by kind."""
        if self._listed_flaws is self.flaws:
            return
        self._listed_flaws = self.flaws
        flaws_by_kind: dict[FlawKind, list[Flaw]] = {}
        for flaw in self.flaws:
            flaws_by_kind.setdefault(flaw.kind, []).append(flaw)
        with self:
            if not self.flaws and not self.task.is_busy:
                self.line(Styled("✓ " + _("No flaws. The map is checked again after every edit."), "good"))
            for kind, flaws in flaws_by_kind.items():
                self._write_kind(kind, flaws)

    def _write_kind(self, kind: FlawKind, flaws: list[Flaw]) -> None:
        title = _title_of(kind)
        heading: list[Part] = [f"{title} ({len(flaws)})"]
        if len(flaws) > 1 and kind in KINDS_FIXABLE_AT_ONCE:
            mend_all = partial(self._apply_fix, title, partial(fix_all, flaws=flaws))
            heading += [_SEPARATOR, Link(_("mend all"), mend_all)]
        self.heading(*heading)
        for flaw in flaws[:_MOST_LISTED_OF_A_KIND]:
            self._write_flaw(flaw)
        if len(flaws) > _MOST_LISTED_OF_A_KIND:
            self.line(Styled(_("And {count} more.", count=len(flaws) - _MOST_LISTED_OF_A_KIND), "faint"))

    def _write_flaw(self, flaw: Flaw) -> None:
        links = []
        if flaw.place:
            links.append(Link(_("Show"), partial(self.flaw_clicked.emit, flaw)))
        for fix in flaw.fixes:
            links.append(Link(fix.text, partial(self._apply_fix, fix.text, fix.apply)))
        parts: list[Part] = []
        for link in links:
            if parts:
                parts.append(_SEPARATOR)
            parts.append(link)
        self.line(flaw.text, gap=0)
        self.line(*parts, indent=12, gap=7)


def _list_flaws(editable_map: EditableMap) -> list[Flaw]:
    return list(find_flaws(editable_map))


def _title_of(kind: FlawKind) -> str:
    titles = {
        "code": _("Repeated or look-alike codes"),
        "overlap": _("Overlaps"),
        "gap": _("Gaps"),
        "unreachable": _("Out of reach"),
        "capital": _("No capital"),
        "pieces": _("Provinces in pieces"),
        "sliver": _("Slivers"),
        "short": _("Borders too short to see"),
    }
    return titles[kind]
