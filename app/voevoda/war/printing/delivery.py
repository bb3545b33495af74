"""Turns the items of the print queue into pages and files."""

from collections.abc import Sequence
from pathlib import Path

from voevoda.base import progress
from voevoda.base.errors import RefusalError, make_folder
from voevoda.base.language import _, using_language
from voevoda.base.writing import write_together, write_whole
from voevoda.documents.missing_letters import describe_missing_letters
from voevoda.documents.output import as_pdf
from voevoda.documents.sheet import Booklet, Paper
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.war.printing.layout import faction_files, lay_out
from voevoda.war.printing.print_queue import Choices, PrintItem, PrintQueue
from voevoda.war.rules.model.state import Game
from voevoda.war.text.content import printed_texts


def booklets_of(items: Sequence[PrintItem], choices: Choices, outlines_of: OutlinesOf) -> list[Booklet]:
    """Lay each item out as pages."""
    paper = Paper(choices.paper, choices.mono)
    return [lay_out(item.content, item.language, paper, outlines_of) for item in progress.track(items)]


def letter_warnings(items: Sequence[PrintItem], game: Game) -> list[str]:
    """Return a warning for each name on these papers that has letters which no font has."""
    texts: set[str] = set()
    for item in items:
        with using_language(item.language):
            texts.update(printed_texts(item.content))
    return describe_missing_letters(texts, names=game)


def refuse_if_empty(items: Sequence[PrintItem]) -> None:
    """Refuse to print if there are no items."""
    if not items:
        raise RefusalError(_("There is nothing to print: no faction is chosen, or none has such papers in that turn."))


def write_pdf(items: Sequence[PrintItem], choices: Choices, outlines_of: OutlinesOf, path: Path) -> None:
    """Write all the items to one PDF."""
    refuse_if_empty(items)
    if path.suffix.lower() != ".pdf":  # or a slip of the hand could replace the campaign
        raise RefusalError(_("{file}: a PDF's name ends in .pdf.", file=path))
    write_whole(path, as_pdf(booklets_of(items, choices, outlines_of), duplex=choices.duplex))


def write_packets(
    press: PrintQueue,
    packets: Sequence[PrintItem],
    choices: Choices,
    outlines_of: OutlinesOf,
    folder: Path,
    forms: Sequence[str],
) -> list[Path]:
    """Write each faction's packet in each of these formats, all or none, and return the files' paths."""
    paper = Paper(choices.paper, choices.mono)
    files = {}
    for packet in progress.track(packets):
        cards = press.compose_items(["orders"], choices, packet.turn, [packet.owner]) if "zip" in forms else []
        deck = cards[0].content if cards else None
        for name, data in faction_files(packet.content, deck, packet.language, forms, paper, outlines_of):
            files[folder / name] = data
    make_folder(folder)
    write_together(files)
    return list(files)
