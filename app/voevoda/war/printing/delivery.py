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
from voevoda.war.printing.layout import faction_files, lay_out, lay_out_together
from voevoda.war.printing.print_queue import Choices, PrintItem, PrintQueue
from voevoda.war.rules.model.state import Game
from voevoda.war.text.content import printed_texts

_PEOPLE_FOLDER = "people"


def booklets_of(items: Sequence[PrintItem], choices: Choices, outlines_of: OutlinesOf) -> list[Booklet]:
    """Lay each item out as pages. The slips of a faction's people share sheets, but a lone one has its own."""
    paper = Paper(choices.paper, choices.mono)
    booklets = []
    for first, *others in progress.track(_grouped_by_sheets(items)):
        if others:
            slips = [item.content for item in (first, *others)]
            booklets.append(lay_out_together(slips, first.turn, first.language, paper))
        else:
            booklets.append(lay_out(first.content, first.language, paper, outlines_of))
    return booklets


def _grouped_by_sheets(items: Sequence[PrintItem]) -> list[list[PrintItem]]:
    groups: list[list[PrintItem]] = []
    for item in items:
        previous = groups[-1][-1] if groups else None
        if previous and previous.person and item.person and (previous.owner, previous.turn) == (item.owner, item.turn):
            groups[-1].append(item)
        else:
            groups.append([item])
    return groups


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


def write_pdf(items: Sequence[PrintItem], choices: Choices, outlines_of: OutlinesOf, path: Path) -> list[Booklet]:
    """Write all the items to one PDF, and return its pages."""
    refuse_if_empty(items)
    if path.suffix.lower() != ".pdf":  # or a slip of the hand could replace the campaign
        raise RefusalError(_("{file}: a PDF's name ends in .pdf.", file=path))
    booklets = booklets_of(items, choices, outlines_of)
    write_whole(path, as_pdf(booklets, duplex=choices.duplex))
    return booklets


def write_packets(
    press: PrintQueue,
    packets: Sequence[PrintItem],
    choices: Choices,
    outlines_of: OutlinesOf,
    folder: Path,
    forms: Sequence[str],
) -> list[Path]:
    """Write each faction's packet in each of these formats, all or none, and return the files' paths.

    People's slips go in a folder of their own inside this one.
    """
    paper = Paper(choices.paper, choices.mono)
    files = {}
    for packet in progress.track(packets):
        deck = press.cards_to_enclose(packet, choices) if "zip" in forms else None
        place = folder / _PEOPLE_FOLDER if packet.person else folder
        for name, data in faction_files(
            packet.content, deck, packet.language, forms, paper, outlines_of, packet.person
        ):
            files[place / name] = data
    make_folder(folder)
    if any(packet.person for packet in packets):
        make_folder(folder / _PEOPLE_FOLDER)
    write_together(files)
    return list(files)
