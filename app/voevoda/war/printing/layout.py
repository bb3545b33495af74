"""Chooses the layout for each kind of War's content."""

from collections.abc import Iterable, Iterator, Sequence

from PySide6.QtCore import QSizeF

from voevoda.base.language import using_language
from voevoda.documents.figure import DrawFigure
from voevoda.documents.files import document_files
from voevoda.documents.layout import lay_out_document, lay_out_notice
from voevoda.documents.model import Document
from voevoda.documents.output import as_pdf, ensure_qt_application
from voevoda.documents.sheet import Booklet, Paper
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.war.printing.cards import lay_out_deck
from voevoda.war.printing.cutouts import lay_out_cutouts
from voevoda.war.printing.figure import MapFigure
from voevoda.war.printing.poster import lay_out_poster
from voevoda.war.printing.slips import lay_out_slips
from voevoda.war.printing.ticks.deck import tick_cutouts
from voevoda.war.printing.wall_tokens import lay_out_tokens
from voevoda.war.text.content import Content, Deck, Figure, Poster, TickDeck, WallTokens


def map_drawer(outlines_of: OutlinesOf) -> DrawFigure[Figure]:
    """Return the function with which the maps in War's documents are drawn."""

    def draw(figure: Figure, paper: Paper, space: QSizeF, /, *, brief: bool = False) -> MapFigure:
        return MapFigure(figure, outlines_of(figure.view.board), paper, space, brief=brief)

    return draw


def lay_out(content: Content, language: str, paper: Paper, outlines_of: OutlinesOf) -> Booklet:
    """Lay any content out as pages."""
    ensure_qt_application()
    with using_language(language):
        match content:
            case Document(figure=None) if content.heading.faction is None:
                return lay_out_notice(content, paper)
            case Document():
                return lay_out_document(content, paper, map_drawer(outlines_of))
            case Poster():
                return lay_out_poster(content, paper, outlines_of)
            case Deck():
                return lay_out_deck(content, paper)
            case TickDeck():
                return lay_out_cutouts(content.heading, paper, list(tick_cutouts(content, paper)))
            case WallTokens():
                return lay_out_tokens(content, paper)


def lay_out_together(slips: Sequence[Content], turn: int, language: str, paper: Paper) -> Booklet:
    """Lay out the slips of one faction's people after one turn, on sheets that are to be cut apart."""
    documents = [slip for slip in slips if isinstance(slip, Document)]
    assert len(documents) == len(slips)
    ensure_qt_application()
    with using_language(language):
        return lay_out_slips(documents, turn, paper)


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
