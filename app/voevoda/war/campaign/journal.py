"""The journal: everything that has been done to a campaign, in words, with its time and its master."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.storage.entries import Committed, Redone, Started, Undone
from voevoda.storage.log import Branch
from voevoda.storage.store import Row
from voevoda.storage.stored_correction import StoredCorrection, read_correction
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import CardEntered, CardWithdrawn, ComputerCleared, Edit, Entry, Photo, PhotoDoubted
from voevoda.war.campaign.wording import describe_edit
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.paper_kinds import FOR_A_PERSON, paper_title

_LONGEST_LIST_OF_READERS = 200  # characters


class JournalLine(NamedTuple):
    """One thing that was done."""

    time: str  # in UTC
    turn: int
    master: str
    text: str
    kind: str  # the tag of an entry in the log, or "branch", "note" or "print"
    photo: Photo | None = None  # of a tick card

    @property
    def clock(self) -> str:
        """The day and the time in the computer's own time zone."""
        return f"{datetime.fromisoformat(self.time).astimezone():%d.%m %H:%M}"


def journal_lines(campaign: Campaign, names: Names, most: int) -> list[JournalLine]:
    """Return up to `most` lines, the latest first.

    What was later undone or corrected is there too, since that also happened.
    """
    branches = campaign.log.branches()[-most:]
    corrections = {branch: read_correction(campaign.log, branch) for branch in branches if branch.cause == "correction"}
    lines = [
        *_log_lines(campaign, names, most, corrections.values()),
        *(_branch_line(campaign, names, branch, corrections.get(branch)) for branch in branches),
        *_note_lines(campaign, most),
        *_print_lines(campaign, names, most),
    ]
    lines = sorted((line for line in lines if line.text), key=lambda line: line.time)
    for index, line in enumerate(lines):
        # A print's row has the turn that the paper tells of, and not the turn in which it was printed.
        if line.kind == "print":
            turn = lines[index - 1].turn if index > 0 else line.turn + 1
            lines[index] = line._replace(turn=turn)
    lines.reverse()
    return lines[:most]


def _latest_rows(campaign: Campaign, table: str, most: int) -> list[Row]:
    return list(campaign.log.store.rows(table, f"id > (SELECT max(id) FROM {table}) - ?", most))


def _line_for(row: Row, text: str, kind: str) -> JournalLine:
    return JournalLine(row["time"], row["turn"], row["master"], text, kind)


def _log_lines(
    campaign: Campaign, names: Names, most: int, corrections: Iterable[StoredCorrection]
) -> Iterator[JournalLine]:
    """Yield the latest entries, without those that a correction wrote again. It has one line of its own."""
    outside = [f"id NOT BETWEEN {correction.rows[0]} AND {correction.rows[-1]}" for correction in corrections]
    latest = f"SELECT id FROM log WHERE {' AND '.join(outside) or 1} ORDER BY id DESC LIMIT ?"
    for row in campaign.log.store.rows("log", f"id IN ({latest})", most):
        if row["kind"] == "table" and not campaign.game.rules.settings.tabletop:
            continue
        entry = campaign.log.store.decode("log", row, "body", Entry)
        line = _line_for(row, _describe_entry(entry, names), row["kind"])
        if isinstance(entry, Undone) and entry.skips:  # it is not the entry on the next line that is undone
            undone = Draft(campaign.log.entries_up_to(row["id"]).acts).undone
            line = line._replace(text=_("Undone: {what}", what=describe_edit(undone[-1][0], names)))
        yield line._replace(photo=entry.photo) if isinstance(entry, CardEntered | PhotoDoubted) else line


def _describe_entry(entry: Entry, names: Names) -> str:
    """Return an entry in words, or an empty text if it is only the log's own bookkeeping."""
    if isinstance(entry, ComputerCleared):
        factions = comma_list(map(names.faction, entry.factions))
        return _("The computer begins the turn afresh: {factions}.", factions=factions)
    if isinstance(entry, Edit):
        return describe_edit(entry, names)
    match entry:
        case Started():
            return _("The campaign begins.")
        case Committed():
            return _("The turn is committed.")
        case Undone():
            return _("The last entry is undone.")
        case Redone():
            return _("It is redone.")
    return ""


def _branch_line(campaign: Campaign, names: Names, branch: Branch, correction: StoredCorrection | None) -> JournalLine:
    text_by_cause = {
        "undo": _("The commit is taken back."),
        "redo": _("The commit is restored."),
        "correction": _("The turn is corrected, and those after it are played again."),
        "restore": _("An old line of history is restored."),
    }
    texts = [text_by_cause[branch.cause]]
    if correction:
        texts += _describe_corrected_edits(campaign, names, correction)
    if branch.reason:
        texts.append(_("Reason for the correction: {reason}", reason=branch.reason))
    return JournalLine(branch.time, branch.turn, branch.master, "\n".join(texts), "branch")


def _describe_corrected_edits(campaign: Campaign, names: Names, correction: StoredCorrection) -> Iterator[str]:
    """Yield each of a correction's edits in words. A card comes with the one that it replaced."""
    draft = Draft(campaign.log.entries_up_to(correction.last_kept).acts)
    for edit in correction.edits:
        text = describe_edit(edit, names)
        if isinstance(edit, CardEntered | CardWithdrawn):
            old_card = draft.cards.get(edit.card.head if isinstance(edit, CardEntered) else edit.head)
            text = _("{card} (was: {old_card})", card=text, old_card=names.card(old_card) if old_card else _("no card"))
        draft.add([edit])
        yield text


def _note_lines(campaign: Campaign, most: int) -> Iterator[JournalLine]:
    for row in _latest_rows(campaign, "notes", most):
        yield _line_for(row, row["text"] or _("A new shift begins."), "note")


def _print_lines(campaign: Campaign, names: Names, most: int) -> Iterator[JournalLine]:
    """Yield one line for each job, whose papers all have the same time."""
    for _time, job in groupby(_latest_rows(campaign, "prints", most), key=lambda row: row["time"]):
        rows = list(job)
        titles = dict.fromkeys(paper_title(row["kind"]) for row in rows)
        factions = [names.faction(row["owner"]) for row in rows if _is_for_a_faction(campaign, row)]
        people = [names.person(row["owner"]) for row in rows if row["owner"] and not _is_for_a_faction(campaign, row)]
        papers = comma_list(titles)
        if readers := excerpt(comma_list(dict.fromkeys(factions + people)), _LONGEST_LIST_OF_READERS):
            papers += f" ({readers})"
        yield _line_for(rows[0], _("Printed: {papers}", papers=papers), "print")


def _is_for_a_faction(campaign: Campaign, row: Row) -> bool:
    """Return whether a printed paper was a faction's. A slip is a person's, and a note of changes may be either's."""
    return row["kind"] != FOR_A_PERSON and row["owner"] in campaign.game.state.factions
