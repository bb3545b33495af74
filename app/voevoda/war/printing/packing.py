"""Decides which of a job's papers share sheets, and what goes on a roll."""

from collections.abc import Sequence

from voevoda.base.language import _, using_language
from voevoda.documents.model import Heading, title_after_turn
from voevoda.documents.output import ensure_qt_application
from voevoda.documents.sheet import Booklet, Paper
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.war.printing.cutouts import lay_out_cutouts
from voevoda.war.printing.layout import columns_of, cutouts_of, lay_out
from voevoda.war.printing.print_queue import Choices, PrintItem
from voevoda.war.text.paper_kinds import FOR_A_FACTION, FOR_A_PERSON, REPORTS, PaperKind, paper_title

# Blank cards and global forms fill a sheet for each faction, so packing them would save nothing.
_UNPACKED_DECKS: tuple[PaperKind, ...] = ("blank", "forms")
_DECKS = tuple(kind for kind in FOR_A_FACTION if kind not in REPORTS)
_SMALL_PAPERS: tuple[PaperKind, ...] = (*_DECKS, FOR_A_PERSON, "card", "slip", "return")


def paper_for(item: PrintItem, choices: Choices) -> Paper:
    """Return the paper that an item goes on. With both a roll and sheets, the roll takes cards and slips."""
    is_small = item.kind in _SMALL_PAPERS or bool(item.person)
    if choices.roll and (is_small or not choices.sheets_too):
        return Paper(choices.roll, mono=True)
    return Paper(choices.paper, choices.mono)


def in_groups(items: Sequence[PrintItem]) -> list[list[PrintItem]]:
    """Group the items that share sheets. Those of several factions follow all that is handed over uncut to one."""
    by_key: dict[object, list[PrintItem]] = {}
    for number, item in enumerate(items):
        is_packed = item.person or (item.kind in _DECKS and item.kind not in _UNPACKED_DECKS)
        key = (item.kind, item.turn, columns_of(item.content)) if is_packed else number
        by_key.setdefault(key, []).append(item)
    groups = [group for group in by_key.values() if not _is_shared(group)]
    end_of_own = max((number for number, group in enumerate(groups, 1) if group[0].owner), default=0)
    groups[end_of_own:end_of_own] = filter(_is_shared, by_key.values())
    return groups


def lay_out_group(group: Sequence[PrintItem], paper: Paper, outlines_of: OutlinesOf) -> Booklet:
    """Lay out items that share sheets, each in its own language. A slip that is alone has a whole sheet."""
    first = group[0]
    if len(group) == 1 and not (first.person and paper.is_roll):
        return lay_out(first.content, first.language, paper, outlines_of)
    ensure_qt_application()
    cutouts = [cutout for item in group for cutout in cutouts_of(item.content, item.language, paper)]
    if _is_shared(group):
        return lay_out_cutouts(_masters_heading(group), paper, cutouts, columns=columns_of(first.content))
    with using_language(first.language):
        return lay_out_cutouts(_leaders_heading(first), paper, cutouts)


def _is_shared(group: Sequence[PrintItem]) -> bool:
    return any(item.owner != group[0].owner for item in group)


def _masters_heading(group: Sequence[PrintItem]) -> Heading:
    first = group[0]
    title = paper_title(first.kind)
    what = (
        title_after_turn(title, first.turn) if first.person else f"{title} · " + _("turn {turn}", turn=first.turn + 1)
    )
    if any(item.content.heading.mark for item in group):
        what += " · " + _("CORRECTED")
    return Heading(_("For the master only"), what, first.content.heading.campaign, mark=_("CUT APART"))


def _leaders_heading(slip: PrintItem) -> Heading:
    """Return the heading over the slips of one faction's people. Uncut, such a sheet is only for the leader."""
    heading = slip.content.heading
    assert heading.faction
    title = title_after_turn(paper_title(slip.kind), slip.turn)
    return Heading(str(heading.faction.name), title, heading.campaign, heading.faction, mark=_("CUT APART"))
