"""A page of the manual, set for the screen or for paper."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QPagedPaintDevice,
    QPainter,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)

from voevoda.base.bundled import bundled
from voevoda.base.errors import RefusalError
from voevoda.base.language import _, current_language
from voevoda.painting.fonts import font

ONE_PAGE = ("table", "players")
PAGES = (
    *ONE_PAGE,
    "campaign",
    "maps",
    "desk",
    "resolver",
    "reports",
    "window",
    "safety",
    "rules",
    "abilities",
    "tabletop",
    "realm",
    "realm-window",
    "realm-players",
    "realm-rules",
    "formats",
)

_MARGINS = QMarginsF(42, 38, 42, 38)  # at 96 dots an inch
_TYPE_ON_PAPER = (14, 13, 12, 11)  # a one-page sheet takes the largest that fits


def page_file(name: str) -> Path:
    return bundled("docs", *(() if current_language() == "en" else (current_language(),)), f"{name}.md")


def title_of(page: Path) -> str:
    return page.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def headings_of(document: QTextDocument) -> list[QTextBlock]:
    return [block for block in blocks_of(document) if block.blockFormat().headingLevel()]


def read_page(page: Path, document: QTextDocument | None = None) -> QTextDocument:
    document = document or QTextDocument()
    # The link to the other language is for the web: here the window's language decides.
    document.setMarkdown(re.sub(r"\[(По-русски|In English)\]\([^)]*\)", "", page.read_text(encoding="utf-8")))
    return document


def set_page(document: QTextDocument, page: Path, size: int, width: float, *, lines: str, links: str) -> None:
    document.setUndoRedoEnabled(False)
    document.setDefaultFont(font(size))
    read_page(page, document)
    document.setIndentWidth(1.8 * size)
    for block in blocks_of(document):
        _set_block(block, page.parent, size, width, links)
    for table in (frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable)):
        look = table.format()
        look.setBorderCollapse(True)
        look.setBorder(1)
        look.setBorderBrush(QColor(lines))
        look.setCellSpacing(0)
        look.setCellPadding(size / 5)
        look.setBottomMargin(size / 2)
        table.setFormat(look)
        for cell in (table.cellAt(y, x) for y in range(table.rows()) for x in range(table.columns())):
            edges = cell.format().toTableCellFormat()
            edges.setBorder(1)
            edges.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            edges.setBorderBrush(QColor(lines))
            cell.setFormat(edges)


def _set_block(block: QTextBlock, folder: Path, size: int, width: float, links: str) -> None:
    cursor, look = QTextCursor(block), block.blockFormat()
    level = look.headingLevel()
    if not cursor.currentTable():
        is_code = look.hasProperty(QTextFormat.Property.BlockCodeLanguage)
        look.setTopMargin(0.8 * size if level > 1 else 0)
        look.setBottomMargin(0 if is_code else size / 5 if block.textList() else size / 2)
        look.setNonBreakableLines(False)
        cursor.setBlockFormat(look)
    for part in [(one.start, one.length, QTextCharFormat(one.format)) for one in block.textFormats()]:
        start, length, style = part
        cursor.setPosition(block.position() + start)
        cursor.setPosition(block.position() + start + length, QTextCursor.MoveMode.KeepAnchor)
        if style.isImageFormat():
            style = picture = style.toImageFormat()
            image = QImage(str(folder / picture.name()))
            picture.setWidth(shown := min(width, image.width()))
            # Qt's own scaling in a document is jagged. Twice the size serves a fine screen, and paper.
            smooth = image.scaledToWidth(round(2 * shown), Qt.TransformationMode.SmoothTransformation)
            block.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(picture.name()), smooth)
        elif level:
            style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
            style.setFont(font(round(size * (1.6, 1.2, 1.05)[min(level, 3) - 1]), bold=True))
        elif style.fontFixedPitch() or block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage):
            style.setFont(font(size))  # a system may have no fixed font with Cyrillic
            style.setBackground(QColor(128, 128, 128, 45))
        if style.isAnchor():
            style.setForeground(QColor(links))
        cursor.setCharFormat(style)


def print_page(device: QPagedPaintDevice, page: Path) -> None:
    whole = QRectF(device.pageLayout().fullRectPixels(96))
    room = whole.marginsRemoved(_MARGINS)
    for size in _TYPE_ON_PAPER if page.stem in ONE_PAGE else _TYPE_ON_PAPER[1:2]:
        document = QTextDocument()
        document.setDocumentMargin(0)
        set_page(document, page, size, room.width(), lines="#777777", links="black")
        document.setPageSize(QSizeF(room.size()))
        if document.pageCount() == 1:
            break
    painter = QPainter()
    if not painter.begin(device):
        raise RefusalError(_("The printer does not answer. Check it, or save the pages as PDF."))
    with painter:
        for number in range(document.pageCount()):
            if number:
                device.newPage()
            painter.save()
            painter.scale(*[device.width() / whole.width()] * 2)
            painter.translate(room.left(), room.top() - number * room.height())
            context = document.documentLayout().PaintContext()
            context.clip = QRectF(0, number * room.height(), room.width(), room.height())
            context.palette.setColor(context.palette.ColorRole.Text, QColor("black"))  # whatever the theme
            painter.setClipRect(context.clip)
            document.documentLayout().draw(painter, context)
            painter.restore()
