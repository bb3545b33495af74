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
from voevoda.war.printing.layout import faction_files, refuse_if_unfit
from voevoda.war.printing.packing import in_groups, lay_out_group, paper_for
from voevoda.war.printing.print_queue import Choices, PrintItem, PrintQueue
from voevoda.war.rules.model.state import Game
from voevoda.war.text.content import printed_texts

_PEOPLE_FOLDER = "people"


def booklets_of(items: Sequence[PrintItem], choices: Choices, outlines_of: OutlinesOf) -> list[Booklet]:
    """Lay a job out as pages. Cards and slips of one kind share sheets, and what goes on a roll comes last."""
    refuse_what_does_not_fit(items, choices)
    groups = progress.track(in_groups(items))
    booklets = [lay_out_group(group, paper_for(group[0], choices), outlines_of) for group in groups]
    return sorted(booklets, key=lambda booklet: booklet.paper.is_roll)


def refuse_what_does_not_fit(items: Sequence[PrintItem], choices: Choices) -> None:
    """Refuse a job that would put a map on a roll."""
    for item in items:
        refuse_if_unfit(item.content, paper_for(item, choices))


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
    write_whole(path, as_pdf(booklets, duplex=choices.duplex, numbered=choices.numbered))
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
