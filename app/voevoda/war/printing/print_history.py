"""What has been printed, and how a correction has changed it since."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from voevoda.base import progress
from voevoda.base.language import using_language
from voevoda.storage.log import timestamp
from voevoda.storage.store import Row, encode
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.draft import Draft
from voevoda.war.printing.digests import digest_of_content, digest_of_wall
from voevoda.war.printing.paper_content import content_of, paper_exists
from voevoda.war.printing.turn_sources import SourceCache, TurnSources
from voevoda.war.rules.visibility.view import Wall
from voevoda.war.text.content import Content
from voevoda.war.text.first_wording import report_as_first_worded
from voevoda.war.text.paper_kinds import FOR_A_PERSON, FOR_PAST_TURNS, REPORTS, PaperKind
from voevoda.war.text.was_now import Change, list_changes, without_old_text

# These show the turn to come, with whatever had been bought or changed in it when they were printed.
_LOOKING_AHEAD: tuple[PaperKind, ...] = ("orders", "ticks", "map", "poster", "checklist")
# After a correction these are offered again, and marked, if they have changed.
_CORRECTABLE: tuple[PaperKind, ...] = (*REPORTS, FOR_A_PERSON, "chronicle", *_LOOKING_AHEAD)


class PrintRecord(Struct, frozen=True):
    """What is stored of a paper that has been printed. Add fields with defaults, and never change one."""

    opening: int  # the commit that it tells of
    digest: str
    wall: Wall | None = None  # as a checklist left it
    head: int | None = None  # the last entry of the log that it takes in; older files do not have it
    stands_for: PaperKind | None = None  # the paper that a note of changes has brought up to date


class PaperKey(NamedTuple):
    """One reader's paper of one turn."""

    turn: int
    owner: str  # a faction, the person whose slip it is, or empty
    kind: PaperKind


class _Copy(NamedTuple):
    """One printing of a paper."""

    paper: PaperKey
    record: PrintRecord


class PrintHistory:
    """Remembers each printing. Old lines of history stay in the file, so any printed copy can be composed again."""

    def __init__(self, campaign: Campaign, sources: SourceCache) -> None:
        self._campaign = campaign
        self._store = campaign.log.store
        self._sources = sources

    # Storing

    def remember(self, papers: Iterable[tuple[PaperKey, PaperKind]]) -> None:
        """Store that readers now have these papers. Each comes with what was printed: its own kind, or a note."""
        rows = [self._row_for(paper, printed_kind) for paper, printed_kind in papers]
        with self._store.writing():
            first_id = self._store.next_id("prints")
            master = self._campaign.log.master
            numbered_rows = (row | {"id": first_id + index, "master": master} for index, row in enumerate(rows))
            self._store.append("prints", numbered_rows)

    def _row_for(self, paper: PaperKey, printed_kind: PaperKind) -> dict[str, object]:
        sources = self._sources.of_turn(paper.turn)
        record = PrintRecord(
            opening=sources.commit,
            digest=_digest(sources, paper) if paper.kind in _CORRECTABLE else "",
            wall=Wall.of(sources.public_view) if paper.kind == "checklist" else None,
            head=self._campaign.head if sources.is_last else sources.commit,
            stands_for=None if printed_kind == paper.kind else paper.kind,
        )
        body = encode(record)
        return {"time": timestamp(), "turn": paper.turn, "kind": printed_kind, "owner": paper.owner, "body": body}

    # Reading

    def _copies(self, condition: str, *parameters: object) -> list[_Copy]:
        """Return the printings whose rows meet a condition, the earliest first."""
        return [self._copy_of(row) for row in self._store.rows("prints", condition, *parameters)]

    def _copy_of(self, row: Row) -> _Copy:
        record: PrintRecord = self._store.decode("prints", row, "body", PrintRecord)
        return _Copy(PaperKey(row["turn"], row["owner"], record.stands_for or row["kind"]), record)

    def has_reports(self, turn: int) -> bool:
        """Return whether any faction's report of a turn has been printed."""
        return bool(list(self._store.rows("prints", "turn = ? AND kind IN ('short', 'packet')", turn)))

    def wall_before(self, sources: TurnSources) -> tuple[Wall, int | None]:
        """Return the wall map as the last checklist left it, and that checklist's turn.

        If the last is this very checklist, which is being printed again, then the one before it counts.
        """
        wall = Wall.of(sources.public_view)
        for row in reversed(list(self._store.rows("prints", "kind = 'checklist'"))):
            earlier_wall = self._copy_of(row).record.wall or Wall()
            if earlier_wall != wall or row["turn"] != sources.number:
                return earlier_wall, row["turn"]
        return Wall(), None

    # What a correction has changed

    def outdated_papers(self) -> list[PaperKey]:
        """Return the papers whose last copy is no longer true: faction by faction, and then what is for everyone."""
        campaign = self._campaign
        openings = campaign.log.openings(campaign.opening_of(campaign.turn))
        # A turn that is as it was need not be read.
        copies = [copy for copy in self._last_copies() if copy.record.opening != openings[copy.paper.turn + 1]]
        return sorted((copy.paper for copy in progress.track(copies) if self._has_changed(copy)), key=self._place_of)

    def _place_of(self, paper: PaperKey) -> tuple[bool, str, bool, int]:
        """Return where a paper comes in a job. A faction's people follow it, so that their slips can share a sheet."""
        if paper.kind == FOR_A_PERSON:
            faction = self._sources.of_turn(paper.turn).people[paper.owner].faction
            return False, faction, True, paper.turn
        return not paper.owner, paper.owner, False, paper.turn

    def _last_copies(self) -> list[_Copy]:
        """Return the last printing of each paper, of those that could be printed again, corrected."""
        current_turn = self._campaign.turn
        last_copies: dict[PaperKey, _Copy] = {}
        for copy in self._copies("turn < ?", current_turn):
            paper = copy.paper
            is_still_printable = paper.kind in FOR_PAST_TURNS or paper.turn == current_turn - 1
            if paper.kind not in _CORRECTABLE or not is_still_printable:
                continue
            last_copies[paper] = copy
            # A corrected report, in either form, lists the changes to the other form too.
            for kind in _kinds_like(paper.kind):
                other = last_copies.get(paper._replace(kind=kind))
                if other and other.record.opening != copy.record.opening:
                    del last_copies[other.paper]
        return list(last_copies.values())

    def changes_to(self, paper: PaperKey, *, strength: bool = True) -> list[Change] | None:
        """Return how a paper differs from the last copy that said otherwise, or None if no copy did.

        `strength` says whether order cards may show strengths.
        """
        copy = self._replaced_copy(paper)
        if copy is None:
            return None
        _turn, owner, kind = copy.paper
        if kind == "checklist":  # it is itself a list of changes
            return []
        printed = self._sources_as_printed(copy)
        corrected = self._sources.of_turn(paper.turn)
        is_word_for_word = _digest(printed, copy.paper) == copy.record.digest
        if not is_word_for_word and _is_first_wording_of(printed, copy):
            return list_changes(_as_first_worded(printed, copy.paper), _as_first_worded(corrected, copy.paper))
        was = content_of(printed, kind, owner, strength=strength)
        now = content_of(corrected, kind, owner, strength=strength)
        changes = list_changes(was, now)
        # Another version of the program may tell more of the old turn than the reader's copy did.
        return changes if is_word_for_word else without_old_text(changes)

    def _replaced_copy(self, paper: PaperKey) -> _Copy | None:
        """Return the reader's last copy that is no longer true. Of a report in both forms, that is the packet."""
        if paper.kind not in _CORRECTABLE:
            return None
        kinds = _kinds_like(paper.kind)
        copies = [
            copy for copy in self._copies("turn = ? AND owner = ?", paper.turn, paper.owner) if copy.paper.kind in kinds
        ]
        changed = [copy for copy in copies if self._has_changed(copy)]
        if not changed:
            return None
        last = changed[-1]
        packets = [
            copy for copy in changed if copy.paper.kind == "packet" and copy.record.opening == last.record.opening
        ]
        return packets[-1] if packets else last

    def _has_changed(self, copy: _Copy) -> bool:
        """Return whether a correction has changed a paper since this copy was printed.

        Only what its reader sees counts, or the mark would tell of a change to another faction's secrets.
        """
        paper, record = copy
        now = self._sources.of_turn(paper.turn)
        if record.opening == now.commit or not paper_exists(now, paper.kind, paper.owner):
            return False
        if record.digest == _digest(now, paper):
            return False
        if paper.kind in _LOOKING_AHEAD and self._may_show_lost_deed(copy):
            return True
        # A purchase since, or a newer version's wording, changes the digest too. So the two turns are compared alone.
        old_turn = self._sources.of_commit(record.opening)
        readers = old_turn.people if paper.kind == FOR_A_PERSON else old_turn.after.state.factions
        if paper.owner and paper.owner not in readers:  # it joined afterwards
            return True
        if _is_first_wording_of(old_turn, copy):
            return _first_digest(now, paper) != record.digest
        return _digest(old_turn, paper) != _digest(self._sources.of_commit(now.commit), paper)

    def _may_show_lost_deed(self, copy: _Copy) -> bool:
        """Return whether something that had been entered for the next turn at the printing may no longer stand."""
        if copy.record.head is None:
            return True
        standing = self._campaign.draft_of(copy.paper.turn + 1).changes
        return any(change not in standing for change in self._draft_at(copy.record.head).changes)

    def _sources_as_printed(self, copy: _Copy) -> TurnSources:
        sources = self._sources.of_commit(copy.record.opening)
        if copy.paper.kind not in _LOOKING_AHEAD or copy.record.head is None:
            return sources
        return sources.followed_by(self._draft_at(copy.record.head).apply_changes(sources.after))

    def _draft_at(self, head: int) -> Draft:
        return Draft(self._campaign.log.entries_up_to(head).acts)


def _kinds_like(kind: PaperKind) -> tuple[PaperKind, ...]:
    """Return the kinds of paper that tell the same news as this one."""
    return REPORTS if kind in REPORTS else (kind,)


def _as_first_worded(sources: TurnSources, paper: PaperKey) -> Content:
    return report_as_first_worded(sources.report(paper.owner), short=paper.kind == "short")


def _first_digest(sources: TurnSources, paper: PaperKey) -> str:
    with using_language("en"):
        return digest_of_content(_as_first_worded(sources, paper))


def _is_first_wording_of(sources: TurnSources, copy: _Copy) -> bool:
    """Return whether a copy is a report that the first release printed, and tells just what this turn does."""
    if copy.paper.kind not in REPORTS:
        return False
    digest = _first_digest(sources, copy.paper)
    # If no unit has a name or an owner, the two wordings are one, and the copy may well be a new one.
    return digest == copy.record.digest and digest != _digest(sources, copy.paper)


def _digest(sources: TurnSources, paper: PaperKey) -> str:
    if paper.kind == "checklist":
        return digest_of_wall(Wall.of(sources.public_view))
    # Neither the language nor the master's choices may count as a change.
    with using_language("en"):
        return digest_of_content(content_of(sources, paper.kind, paper.owner))
