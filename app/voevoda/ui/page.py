"""Text with headings and links. Strings are escaped on the way in, so a user's text stays text."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple, Self

from PySide6.QtCore import QRectF, QUrl
from PySide6.QtGui import QImage, QKeyEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from voevoda.base.factions import Faction
from voevoda.base.language import embedded
from voevoda.documents.model import Table
from voevoda.painting.inks import antialiased_painter
from voevoda.painting.symbols import paint_shield
from voevoda.ui.scale import scaled, scaled_css
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, call_soon

_SHIELD_WIDTH = 13
_SHIELD_HEIGHT = 15
_SHIELD_SHARPNESS = 3  # pixels to a point


class Link(NamedTuple):
    text: str
    do: Callback


class Styled(NamedTuple):
    text: str
    tone: str  # "bold", or the name of one of the theme's colours


class Switch(NamedTuple):
    """A link that only rearranges its page. It is not underlined, and it keeps the keyboard's cursor."""

    text: str
    do: Callback
    tone: str = "text"


class Shield(NamedTuple):
    """A faction's shield without its name."""

    faction: Faction


Part = str | Link | Switch | Styled | Shield | Faction  # a faction is shown as its shield and its name


def joined(parts: Sequence[Part], most: int = 60, separator: str = ", ") -> list[Part]:
    """Return the first parts with a separator between them, and a count of any that are left out."""
    shown: list[Part] = []
    for part in parts[:most]:
        if shown:
            shown.append(separator)
        shown.append(part)
    if len(parts) > most:
        shown.append(f" … +{len(parts) - most}")
    return shown


def _as_html(text: str) -> str:
    return escape(embedded(text))


class TextPage(QTextBrowser):
    """The window's only rich text. It is written afresh inside a `with` block, and shown as the block ends."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._blocks: list[str] = []  # HTML
        self._shields: dict[str, Faction] = {}
        self._pictures: dict[str, QImage] = {}
        self.links: list[Link | Switch] = []
        self._is_answering_key = False
        self.setOpenLinks(False)
        self.document().setDocumentMargin(scaled(8))
        self.anchorClicked.connect(self._follow)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._is_answering_key = True
        super().keyPressEvent(event)
        self._is_answering_key = False

    def _follow(self, url: QUrl) -> None:
        # Following a link may rewrite the page, which must not happen under the click.
        link = self.links[int(url.path())]
        call_soon(self, link.do)
        if isinstance(link, Switch) and self._is_answering_key:
            call_soon(self, lambda: self._put_cursor_on(int(url.path())))

    def _put_cursor_on(self, link_number: int) -> None:
        text = self.links[link_number].text if link_number < len(self.links) else ""
        found = self.document().find(text)
        while not found.isNull() and found.charFormat().anchorHref() != f"do:{link_number}":
            found = self.document().find(text, found)
        if not found.isNull():
            self.setTextCursor(found)

    def __enter__(self) -> Self:
        self._blocks = []
        self._pictures = {}
        self.links = []
        return self

    def __exit__(self, *_error: object) -> None:
        self._show_blocks()

    def _show_blocks(self) -> None:
        scrolled = self.verticalScrollBar().value()
        self.setHtml("".join(self._blocks))
        self.verticalScrollBar().setValue(scrolled)

    def loadResource(self, _kind: int, name: QUrl | str) -> object:  # noqa: N802
        """Give Qt one of the page's own pictures, or else paint a shield. So a page can never read a file."""
        if (picture := self._pictures.get(QUrl(name).toString())) is not None:
            return picture
        image = QImage(
            scaled(_SHIELD_WIDTH) * _SHIELD_SHARPNESS,
            scaled(_SHIELD_HEIGHT) * _SHIELD_SHARPNESS,
            QImage.Format.Format_ARGB32_Premultiplied,
        )
        image.fill(0)
        if faction := self._shields.get(QUrl(name).toString()):
            with antialiased_painter(image) as painter:
                paint_shield(painter, QRectF(image.rect()), faction)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        return image

    def bring_into_sight(self, start: str) -> None:
        """Scroll the first line that begins with this text as near to the top as it can go."""
        block = self.document().begin()
        while block.isValid() and not block.text().startswith(start):
            block = block.next()
        if block.isValid():
            top = self.document().documentLayout().blockBoundingRect(block).top()
            self.verticalScrollBar().setValue(int(top))

    def title(self, text: str) -> None:
        """Add a heading in larger type, for a part of a long page."""
        style = scaled_css("margin: 16px 0 4px; font-size: 16px; font-weight: bold")
        self._blocks.append(f'<p style="{style}">{_as_html(text)}</p>')

    def picture(self, image: QImage) -> None:
        """Add a picture on a line of its own, pixel for pixel."""
        name = f"picture:{image.cacheKey()}"
        self._pictures[name] = image
        size = image.deviceIndependentSize().toSize()
        self._blocks.append(f'<p style="margin: 0"><img src="{name}" width={size.width()} height={size.height()}></p>')

    def heading(self, *parts: Part) -> None:
        """Add a line in bold, with a gap above it."""
        gap = 11 if self._blocks else 0
        style = scaled_css(f"margin: {gap}px 0 3px; font-weight: bold")
        self._blocks.append(f'<p style="{style}">{self._html_of_all(parts)}</p>')

    def line(self, *parts: Part, indent: int = 0, gap: int = 3) -> None:
        """Add a paragraph, with this gap below it."""
        self._blocks.append(f'<p style="margin: 0 0 {scaled(gap)}px {scaled(indent)}px">{self._html_of_all(parts)}</p>')

    def grid(self, rows: list[list[str]]) -> None:
        """Add a table with ruled cells, whose first row and first column are headings."""
        html_rows = []
        for row_index, row in enumerate(rows):
            cells = []
            for column_index, text in enumerate(row):
                is_heading = row_index == 0 or column_index == 0
                cell = Styled(text, "bold") if is_heading else text
                cells.append(f"<td align=center>{self._html_of(cell)}</td>")
            html_rows.append(f"<tr>{''.join(cells)}</tr>")
        style = f"border-collapse: collapse; border-color: {self._theme.line}; font-size: 11px; white-space: nowrap"
        attributes = f'border=1 cellpadding={scaled(3)} style="{scaled_css(style)}"'
        self._blocks.append(f"<table {attributes}>{''.join(html_rows)}</table>")

    def table(self, table: Table, size: int = 11) -> None:
        """Add one of a document's tables in type of this size, unless it has no rows."""
        if not table.rows:
            return
        headings = [
            f'<td width="{width}%">{self._html_of(Styled(text, "faint"))}</td>'
            for text, width in zip(table.columns, table.widths, strict=True)
        ]
        html_rows = [f"<tr>{''.join(headings)}</tr>"]
        ruled = f'style="border-top: 1px solid {self._theme.line}"'
        for row in table.rows:
            cells = [f"<td {ruled}>{self._html_of(text)}</td>" for text in row]
            html_rows.append(f"<tr>{''.join(cells)}</tr>")
        style = f"border-collapse: collapse; font-size: {size}px; margin: 4px 0"
        attributes = f'width="99%" cellpadding={scaled(2)} style="{scaled_css(style)}"'
        self._blocks.append(f"<table {attributes}>{''.join(html_rows)}</table>")

    def _html_of_all(self, parts: tuple[Part, ...]) -> str:
        return "".join(map(self._html_of, parts))

    def _html_of(self, part: Part) -> str:
        match part:
            case Link():
                self.links.append(part)
                style = f"color: {self._theme.accent}"
                return f'<a href="do:{len(self.links) - 1}" style="{style}">{_as_html(part.text)}</a>'
            case Switch():
                self.links.append(part)
                style = f"color: {self._theme.colours[part.tone]}; text-decoration: none"
                return f'<a href="do:{len(self.links) - 1}" style="{style}">{_as_html(part.text)}</a>'
            case Styled(tone="bold"):
                return f"<b>{_as_html(part.text)}</b>"
            case Styled():
                return f'<span style="color: {self._theme.colours[part.tone]}">{_as_html(part.text)}</span>'
            case Faction():
                return self._html_of(Shield(part)) + _as_html(str(part.name))
            case Shield():
                name = f"shield:{abs(hash(part.faction))}"
                self._shields[name] = part.faction
                size = f'width="{scaled(_SHIELD_WIDTH)}" height="{scaled(_SHIELD_HEIGHT)}"'
                return f'<img src="{name}" {size} style="vertical-align: middle">&nbsp;'
        return _as_html(part).replace("\n", "<br>")
