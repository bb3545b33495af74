"""The form that shows what a paste into the table would do, before it is done."""

from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.maps.edit.sector_table.paste_plan import PastePlan
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, label, row, shortcut

_MOST_LINES_IN_A_PART = 60


class PastePreview(QWidget):
    """Lists a paste's changes, the gravest first. Enter does the paste, and Esc drops it."""

    def __init__(self, plan: PastePlan, theme: Theme, *, paste: Callback, cancel: Callback) -> None:
        super().__init__()
        self.cancel = cancel
        page = TextPage(theme)
        with page:
            _write_plan(page, plan)
        paste_button = button(_("Paste it (Enter)"), paste, "main")
        cancel_button = button(_("Cancel"), cancel)
        self.setLayout(column(label(_("What the paste will do"), "heading"), page, row(paste_button, cancel_button)))
        self.setFocusProxy(paste_button)
        for widget in (page, paste_button, cancel_button):
            shortcut(widget, "Esc", cancel, only_in_focus=True)


def _write_plan(page: TextPage, plan: PastePlan) -> None:
    for remark in plan.remarks:
        page.line(remark)
    # The counts come first, or a long part would push the next one out of sight.
    for part in plan.parts:
        page.line(Styled(f"{part.title}: {len(part.lines)}", "warning" if part.is_grave else "bold"))
    if not any(part.is_grave for part in plan.parts):
        page.line(_("Every code and every capital stays."))
    for part in plan.parts:
        page.heading(part.title)
        for line in part.lines[:_MOST_LINES_IN_A_PART]:
            page.line(line, gap=1)
        if len(part.lines) > _MOST_LINES_IN_A_PART:
            page.line(Styled(_("And {count} more.", count=len(part.lines) - _MOST_LINES_IN_A_PART), "faint"))
