"""Text with headings and links. Strings are escaped on the way in, so a user's text stays text."""

from html import escape
from typing import NamedTuple, Self

from PySide6.QtCore import QRectF, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from voevoda.base.factions import Faction
from voevoda.documents.model import Table
from voevoda.painting.inks import smoothly
from voevoda.painting.symbols import paint_shield
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, soon


class Link(NamedTuple):
    text: str
    do: Do


class Toned(NamedTuple):
    text: str
    tone: str  # "bold", or a colour of the theme


Part = str | Link | Toned | Faction


def joined(parts: list[Part], most: int = 60) -> list[Part]:
    shown = [one for part in parts[:most] for one in (", ", part)][1:]
    return [*shown, f" … +{len(parts) - most}"] if len(parts) > most else shown


class Page(QTextBrowser):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._html: list[str] = []
        self._shields: dict[str, Faction] = {}
        self.links: list[Link] = []
        self.setOpenLinks(False)
        self.document().setDocumentMargin(8)
        self.anchorClicked.connect(self._follow)

    def _follow(self, url: QUrl) -> None:
        # Later, since following a link may rewrite the page under the click.
        soon(self, self.links[int(url.path())].do)

    def __enter__(self) -> Self:
        self._html, self.links = [], []
        return self

    def __exit__(self, *_error: object) -> None:
        scrolled = self.verticalScrollBar().value()
        self.setHtml("".join(self._html))
        self.verticalScrollBar().setValue(scrolled)

    def loadResource(self, _kind: int, name: QUrl | str) -> object:  # noqa: N802
        """Shields are the only pictures, so a page can never read a file."""
        faction = self._shields.get(QUrl(name).toString())
        image = QImage(39, 45, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        if faction:
            with smoothly(image) as painter:
                paint_shield(painter, QRectF(image.rect()), faction)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        return image

    def bring_into_sight(self, start: str) -> None:
        """The first line that begins so goes to the top, as far as the page can scroll."""
        block = self.document().begin()
        while block.isValid() and not block.text().startswith(start):
            block = block.next()
        if block.isValid():
            self.verticalScrollBar().setValue(int(self.document().documentLayout().blockBoundingRect(block).top()))

    def heading(self, *parts: Part) -> None:
        self._html.append(
            f'<p style="margin: {11 if self._html else 0}px 0 3px; font-weight: bold">{self._marked(parts)}</p>'
        )

    def line(self, *parts: Part, indent: int = 0, gap: int = 3) -> None:
        self._html.append(f'<p style="margin: 0 0 {gap}px {indent}px">{self._marked(parts)}</p>')

    def grid(self, rows: list[list[str]]) -> None:
        """Its first row and its first column are headings."""
        cells = (
            "".join(
                f"<td align=center>{self._mark(text if x and y else Toned(text, 'bold'))}</td>"
                for x, text in enumerate(row)
            )
            for y, row in enumerate(rows)
        )
        style = f"border-collapse: collapse; border-color: {self._theme.line}; font-size: 11px; white-space: nowrap"
        self._html.append(f'<table border=1 cellpadding=3 style="{style}"><tr>{"</tr><tr>".join(cells)}</tr></table>')

    def table(self, table: Table) -> None:
        head = "".join(
            f'<td width="{width}%">{self._mark(Toned(text, "faint"))}</td>'
            for text, width in zip(table.columns, table.widths, strict=True)
        )
        line = f'style="border-top: 1px solid {self._theme.line}"'
        rows = ["".join(f"<td {line}>{self._mark(text)}</td>" for text in row) for row in table.rows]
        style = "border-collapse: collapse; font-size: 11px; margin: 4px 0"
        if rows:
            self._html.append(
                f'<table width="99%" cellpadding=2 style="{style}"><tr>{"</tr><tr>".join([head, *rows])}</tr></table>'
            )

    def _marked(self, parts: tuple[Part, ...]) -> str:
        return "".join(map(self._mark, parts))

    def _mark(self, part: Part) -> str:
        match part:
            case Link():
                self.links.append(part)
                style = f"color: {self._theme.accent}"
                return f'<a href="do:{len(self.links) - 1}" style="{style}">{escape(part.text)}</a>'
            case Toned(tone="bold"):
                return f"<b>{escape(part.text)}</b>"
            case Toned():
                return f'<span style="color: {getattr(self._theme, part.tone)}">{escape(part.text)}</span>'
            case Faction():
                name = f"shield:{abs(hash(part))}"
                self._shields[name] = part
                shield = f'<img src="{name}" width="13" height="15" style="vertical-align: middle">'
                return f"{shield}&nbsp;{escape(str(part.name))}"
        return escape(part).replace("\n", "<br>")
