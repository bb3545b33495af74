"""Chooses the layout for each kind of War's content."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, using_language
from voevoda.documents.figure import DrawFigure
from voevoda.documents.files import document_files
from voevoda.documents.layout import lay_out_document, lay_out_notice
from voevoda.documents.model import Document
from voevoda.documents.narrow import lay_out_on_roll
from voevoda.documents.one_page import lay_out_one_page
from voevoda.documents.output import as_pdf, ensure_qt_application
from voevoda.documents.sheet import Booklet, Paper
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.war.printing.cards import deck_cutouts
from voevoda.war.printing.cutouts import CARDS_ACROSS, Cutout, PaintCell, lay_out_cutouts
from voevoda.war.printing.figure import MapFigure
from voevoda.war.printing.poster import lay_out_poster
from voevoda.war.printing.slips import slip_cutouts
from voevoda.war.printing.ticks.deck import tick_cutouts
from voevoda.war.printing.wall_tokens import lay_out_tokens
from voevoda.war.text.content import Content, Deck, Figure, Poster, TickDeck, WallTokens


def map_drawer(outlines_of: OutlinesOf) -> DrawFigure[Figure]:
    """Return the function with which the maps in War's documents are drawn."""

    def draw(figure: Figure, paper: Paper, space: QSizeF, /, *, brief: bool = False) -> MapFigure:
        return MapFigure(figure, outlines_of(figure.view.board), paper, space, brief=brief)

    return draw


def lay_out(content: Content, language: str, paper: Paper, outlines_of: OutlinesOf) -> Booklet:
    """Lay any content out as pages that have one reader."""
    ensure_qt_application()
    refuse_if_unfit(content, paper)
    with using_language(language):
        match content:
            case Document() if paper.is_roll:
                return lay_out_on_roll(content, paper)
            case Document() if content.link:  # only a slip's narrow form has room for its QR code
                return lay_out_cutouts(content.heading, paper, cutouts_of(content, language, paper))
            case Document(figure=None, is_short=True) if content.heading.faction is None:
                return lay_out_one_page(content, paper)
            case Document(figure=None) if content.heading.faction is None:
                return lay_out_notice(content, paper)
            case Document():
                return lay_out_document(content, paper, map_drawer(outlines_of))
            case Poster():
                return lay_out_poster(content, paper, outlines_of)
            case WallTokens():
                return lay_out_tokens(content, paper)
            case _:
                cutouts = cutouts_of(content, language, paper)
                return lay_out_cutouts(content.heading, paper, cutouts, columns=columns_of(content))


def refuse_if_unfit(content: Content, paper: Paper) -> None:
    """Refuse to put on a roll what is only a picture."""
    if paper.is_roll and isinstance(content, Poster | WallTokens):
        raise RefusalError(_("The public map, the poster and wall tokens do not fit a roll. Print them on sheets."))


def cutouts_of(content: Content, language: str, paper: Paper) -> list[Cutout]:
    """Return the cards of a deck, or a person's slip. Each is painted in this language, whatever sheet it is on."""
    with using_language(language):
        match content:
            case Deck():
                cutouts = deck_cutouts(content, paper)
            case TickDeck():
                cutouts = list(tick_cutouts(content, paper))
            case Document():
                cutouts = slip_cutouts(content, paper)
            case _:
                raise TypeError(type(content))
    return [cutout._replace(paint=partial(_paint_in, language, cutout.paint)) for cutout in cutouts]


def columns_of(content: Content) -> int:
    """Return how many of the content's cutouts go across a sheet."""
    return content.columns if isinstance(content, Deck) else CARDS_ACROSS


def _paint_in(language: str, paint: PaintCell, painter: QPainter, cell: QRectF) -> None:
    with using_language(language):
        paint(painter, cell)


def faction_files(
    packet: Content,
    cards: Content | None,
    language: str,
    formats: Iterable[str],
    paper: Paper,
    outlines_of: OutlinesOf,
    person: str = "",
) -> Iterator[tuple[str, bytes]]:
    """Return the name and contents of a faction's file, or a person's, in each format. A ZIP holds the cards too."""
    assert isinstance(packet, Document)

    def enclosures() -> dict[str, bytes]:
        if cards is None:
            return {}
        return {"cards.pdf": as_pdf([lay_out(cards, language, paper, outlines_of)])}

    draw = map_drawer(outlines_of)
    return document_files(
        packet, formats, language=language, paper=paper, draw=draw, enclosures=enclosures, stem=person
    )
