"""The manual, in a window of its own."""

import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRegularExpression, Qt, QUrl
from PySide6.QtGui import QPageSize, QTextBlock, QTextCursor
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.paths import bundled_path
from voevoda.base.writing import write_whole
from voevoda.documents.manual import (
    PAGES,
    anchor_of,
    headings_of,
    page_file,
    print_page,
    read_page,
    title_of,
    typeset_page,
)
from voevoda.documents.output import pdf_of
from voevoda.shell.manual_contents import ManualContents
from voevoda.ui.blocking_tasks import blocking_tasks_of
from voevoda.ui.keys import SECRETS_OFF, key_name
from voevoda.ui.printer import ask_pdf_file, run_print_dialog
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, label, row, shortcut, show_message

_TYPE_SIZE = 15
_PICTURE_WIDTH = 680
_MARGIN = 16


class _Position(NamedTuple):
    page: Path
    scrolled: int


class Bookmark(NamedTuple):
    """Where the reader is, in terms that hold at any size of type."""

    page: Path
    character: int  # one in the top line on show
    search: str


class Manual(QWidget):
    """Shows the pages of `docs/`, with a list of them, a search, and a way back."""

    def __init__(self, parent: QWidget, theme: Theme, hide_secrets: Callback) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(_("Manual"))
        self._theme = theme
        self._tasks = blocking_tasks_of(parent)
        self._pages = [page_file(name) for name in PAGES]
        self.page = self._pages[0]
        self._visited: list[_Position] = []

        self.contents = ManualContents()
        self.contents.page_chosen.connect(self._leave_for)
        self.text = QTextBrowser(openLinks=False)
        self.text.document().setDocumentMargin(scaled(_MARGIN))
        self.text.anchorClicked.connect(self._follow)
        self.search = QLineEdit(placeholderText=_("Search ({key})", key=key_name("Ctrl+F")))
        self.search.returnPressed.connect(self._find)
        self.notice = label()
        self.notice.hide()

        side = column(
            self.search,
            self.contents,
            self.notice,
            button(_("Back ({key})", key=key_name("Alt+←")), self._back),
            button(_("Print this page ({key})", key=key_name("Ctrl+P")), self._print),
            button(_("Save as PDF…"), self._save),
        )
        whole = row(side, self.text, margin=10, spacing=10)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.resize(min(scaled(1040), parent.width()), min(scaled(820), parent.height() - scaled(40)))

        shortcut(self, "Esc", self.close)
        shortcut(self, "F1", self.close)
        shortcut(self, SECRETS_OFF, hide_secrets)
        shortcut(self, "Alt+Left", self._back)
        shortcut(self, "Ctrl+F", self.search.setFocus)
        shortcut(self, "Ctrl+P", self._print)

    def open(self, name: str, section: int = 0) -> None:
        """Show a page at a section. Sections count from the title, and have the same order in every language."""
        self.show()
        self._turn_to(page_file(name))
        self._scroll_to(section)
        self.text.setFocus()
        self.raise_()
        self.activateWindow()

    def bookmark(self) -> Bookmark:
        """Return the reader's place, for the manual that replaces this one."""
        top = QPoint(self.text.width() // 2, 0)  # a point in the margin would give the start of a whole table
        return Bookmark(self.page, self.text.cursorForPosition(top).position(), self.search.text())

    def open_at(self, bookmark: Bookmark) -> None:
        """Show the paragraph that an earlier manual had at its top, and leave the keyboard where it is."""
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.show()
        self.search.setText(bookmark.search)
        self._turn_to(bookmark.page)
        self._scroll_to_block(self.text.document().findBlock(bookmark.character))
        self.text.setFocus()

    def _leave_for(self, page: Path) -> None:
        self._visited.append(_Position(self.page, self.text.verticalScrollBar().value()))
        self._turn_to(page)

    def _turn_to(self, page: Path) -> None:
        self.page = page
        document = self.text.document()
        theme = self._theme
        typeset_page(document, page, scaled(_TYPE_SIZE), scaled(_PICTURE_WIDTH), lines=theme.line, links=theme.accent)
        frame_format = document.rootFrame().frameFormat()
        frame_format.setBottomMargin(0.7 * self.height())  # so that the last section too can come to the top
        document.rootFrame().setFrameFormat(frame_format)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self.contents.mark(page)
        show_message(self.notice, "")

    def _scroll_to(self, section: int) -> None:
        self._scroll_to_block(headings_of(self.text.document())[section])

    def _scroll_to_block(self, block: QTextBlock) -> None:
        self.text.moveCursor(QTextCursor.MoveOperation.End)  # lays the whole page out
        self.text.setTextCursor(QTextCursor(block))
        top = self.text.document().documentLayout().blockBoundingRect(block).top()
        self.text.verticalScrollBar().setValue(round(top) - scaled(_MARGIN))

    def _follow(self, url: QUrl) -> None:
        page = (self.page.parent / url.path()).resolve() if url.path() else self.page
        if url.scheme() or page.suffix != ".md" or not page.is_relative_to(bundled_path("docs")):
            show_message(self.notice, _("This is not in the manual: {link}", link=url.toString()), "faint")
            return
        self._leave_for(page)
        anchors = [anchor_of(heading.text()) for heading in headings_of(self.text.document())]
        self._scroll_to(anchors.index(url.fragment()) if url.fragment() in anchors else 0)

    def _back(self) -> None:
        if self._visited:
            page, scrolled = self._visited.pop()
            self._turn_to(page)
            self._scroll_to(0)
            self.text.verticalScrollBar().setValue(scrolled)

    def _find(self) -> None:
        """Search onwards from here, through the following pages, and round again."""
        words = self.search.text().split()
        after = self._pages.index(self.page) + 1 if self.page in self._pages else 0
        pattern = r"\s+".join(re.sub("[её]", "[её]", re.escape(word.lower())) for word in words)
        wanted = QRegularExpression(pattern, QRegularExpression.PatternOption.UseUnicodePropertiesOption)
        if not words or self.text.find(wanted):
            return
        for page in self._pages[after:] + self._pages[:after]:
            document = read_page(page)  # kept, since a cursor dies with its document
            if not document.find(wanted).isNull():
                self._leave_for(page)
                self.text.find(wanted)
                return
        show_message(self.notice, _("Nothing is found."), "faint")

    def _run(self, work: Callback, notice: str) -> None:
        self._tasks.run(
            work,
            lambda _nothing: show_message(self.notice, notice, "good"),
            refused=self._show_refusal,
            cancellable=False,
        )

    def _show_refusal(self, refusal: RefusalError) -> None:
        show_message(self.notice, str(refusal), "error")

    def _print(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        try:
            is_accepted = run_print_dialog(printer, self)
        except RefusalError as refusal:
            self._show_refusal(refusal)
            return
        if is_accepted:
            printer.setFullPage(True)
            self._run(partial(print_page, printer, self.page), _("Sent to the printer."))

    def _save(self) -> None:
        if path := ask_pdf_file(Path.home() / f"voevoda-{self.page.stem}.pdf", self):
            self._run(partial(_save_as_pdf, self.page, path), _("Saved as {file}", file=path))


def _save_as_pdf(page: Path, path: Path) -> None:
    size = QPageSize(QPageSize.PageSizeId.A4)
    write_whole(path, pdf_of(title_of(page), size, lambda writer: print_page(writer, page)))
