"""Composes and lays out the papers that the master has picked. It is slow work, and touches no widget."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.documents.sheet import Booklet, Paper
from voevoda.war.printing.delivery import booklets_of, letter_warnings, refuse_what_does_not_fit
from voevoda.war.printing.packing import paper_for
from voevoda.war.printing.print_queue import Choices, PrintItem, has_change_notes
from voevoda.war.text.paper_kinds import FOR_A_PERSON, FOR_PAST_TURNS, NEVER_IN_CYCLE, PAPER_KINDS, PaperKind
from voevoda.war.ui.session import WarSession

# The list of kinds begins with these rows, each of which stands for several kinds.
CORRECTED = "corrected"
CHANGES = "changes"
CYCLE = "cycle"
# People's slips are for one person, or for one of these. No person has such an id.
TICKED_FACTIONS = ""
CHOSEN_FACTION = "@"


class PaperSelection(NamedTuple):
    """What the master has picked in the lists. Unlike the choices, it is not stored."""

    turn: int = 0  # the papers follow this turn; 0 is the opening position
    kind: str = ""  # a kind of paper, CORRECTED, CHANGES or CYCLE
    faction: str = ""
    unit: str = ""  # for a dispute slip
    readers: str = TICKED_FACTIONS  # of people's slips; or CHOSEN_FACTION, or the id of one of its people


class LaidOut(NamedTuple):
    """Some papers, as pages."""

    papers: list[PrintItem]
    sizes: list[Paper]  # what each of them goes on
    booklets: list[Booklet]
    problems: list[str]  # why there are no pages


class Proofs(NamedTuple):
    """The pages for one selection, with all else that the Print workspace shows beside them."""

    selection: PaperSelection  # with a default in place of whatever was not on offer
    choices: Choices
    last_commit: int
    corrected_papers: list[PrintItem]
    top_rows: list[str]
    kinds_on_offer: list[PaperKind]
    is_wanted: dict[str, bool]  # whether it gets papers, for each faction on offer
    units_on_offer: list[str]
    people_on_offer: dict[str, str]  # the names of the chosen faction's people, by id
    warnings: list[str]
    picked: LaidOut
    cycle: LaidOut  # it is counted, whatever is picked

    @property
    def papers(self) -> list[PrintItem]:
        return self.picked.papers

    @property
    def booklets(self) -> list[Booklet]:
        return self.picked.booklets


def make_proofs(
    session: WarSession,
    selection: PaperSelection,
    choices: Choices,
    earlier: Proofs | None,
    *,
    is_same_game: bool = False,
) -> Proofs:
    """Return the proofs for a selection.

    After a commit, or when corrected papers come or go, it is reset to the last turn and the most urgent row.
    If the game is the same as for the earlier proofs, their cycle may be kept.
    """
    campaign = session.campaign
    last_turn = campaign.turn - 1
    last_commit = campaign.opening_of(campaign.turn)
    with progress.stage(0, 0.1):
        corrected = session.print_queue.compose_corrected(choices)
    if not earlier or earlier.last_commit != last_commit or bool(earlier.corrected_papers) != bool(corrected):
        selection = selection._replace(turn=last_turn, kind=_most_urgent_row(session, corrected))

    kinds = [kind for kind in PAPER_KINDS if selection.turn == last_turn or kind in FOR_PAST_TURNS]
    people = session.print_queue.people_with_slips(selection.turn)
    if not people:
        kinds.remove(FOR_A_PERSON)
    top_rows = _top_rows(corrected)
    wanted = session.print_queue.factions(choices, selection.turn)
    is_wanted = {key: key in wanted for key in session.print_queue.factions_in_play(selection.turn)}
    factions = [*wanted, *is_wanted]
    selection = selection._replace(
        kind=_offered(selection.kind, [*top_rows, *kinds]), faction=_offered(selection.faction, factions)
    )
    units = []
    if selection.kind == "slip" and selection.faction:
        units = session.print_queue.units_with_slips(selection.turn, selection.faction)
        selection = selection._replace(unit=_offered(selection.unit, units))
    names = {key: str(person.name) for key, person in people.items() if person.faction == selection.faction}
    if selection.readers != TICKED_FACTIONS:
        selection = selection._replace(readers=_offered(selection.readers, [CHOSEN_FACTION, *names]))

    known = [earlier.picked, earlier.cycle] if earlier else []
    with progress.stage(0.1, 1 if selection.kind == CYCLE else 0.5):
        if is_same_game and earlier and (earlier.choices, earlier.selection.turn) == (choices, selection.turn):
            cycle = earlier.cycle
        else:
            cycle = _lay_out(
                session, partial(_compose, session, selection._replace(kind=CYCLE), choices), choices, known
            )
    picked = cycle
    if selection.kind != CYCLE:
        compose = corrected.copy if selection.kind == CORRECTED else partial(_compose, session, selection, choices)
        with progress.stage(0.5, 1):
            picked = _lay_out(session, compose, choices, known)
    warnings = [*picked.problems, *letter_warnings(picked.papers, campaign.game)]
    return Proofs(
        selection, choices, last_commit, corrected, top_rows, kinds, is_wanted, units, names, warnings, picked, cycle
    )


def _lay_out(
    session: WarSession, compose: Callable[[], list[PrintItem]], choices: Choices, known: list[LaidOut]
) -> LaidOut:
    """Compose papers and lay them out, unless they are among those that are laid out already."""
    with progress.stage(0, 0.4):
        papers = compose()
    sizes = [paper_for(item, choices) for item in papers]
    for laid_out in known:
        if laid_out.sizes == sizes and laid_out.papers == papers:
            return laid_out
    try:
        refuse_what_does_not_fit(papers, choices)
    except RefusalError as refusal:  # the choices must stay on show, so that they can be changed
        return LaidOut(papers, sizes, [], [str(problem) for problem in refusal.problems])
    with progress.stage(0.4, 1):
        return LaidOut(papers, sizes, booklets_of(papers, choices, session.outlines_of), [])


def _most_urgent_row(session: WarSession, corrected: list[PrintItem]) -> str:
    """Return what Ctrl+P is to print. Older turns' corrected papers must not stand in the way of a new cycle."""
    if not corrected:
        return CYCLE
    last_turn = session.campaign.turn - 1
    is_last_turn_corrected = any(item.turn == last_turn for item in corrected)
    return CORRECTED if is_last_turn_corrected or session.print_queue.has_printed_reports(last_turn) else CYCLE


def _top_rows(corrected: list[PrintItem]) -> list[str]:
    if has_change_notes(corrected):
        return [CORRECTED, CHANGES, CYCLE]
    return [CORRECTED, CYCLE] if corrected else [CYCLE]


def _offered(wanted: str, keys: list[str]) -> str:
    """Return the wanted key if it is on offer, or else the first that is, or else an empty string."""
    return wanted if wanted in keys else next(iter(keys), "")


def _compose(session: WarSession, selection: PaperSelection, choices: Choices) -> list[PrintItem]:
    if selection.kind == CHANGES:
        return session.print_queue.compose_change_notes(choices)
    if selection.kind == "slip":
        has_unit = selection.faction and selection.unit
        return [session.print_queue.compose_dispute_slip(selection.unit, choices, selection.turn)] if has_unit else []
    if selection.kind == FOR_A_PERSON and selection.readers == CHOSEN_FACTION:
        return session.print_queue.compose_items([FOR_A_PERSON], choices, selection.turn, [selection.faction])
    if selection.kind == FOR_A_PERSON and selection.readers != TICKED_FACTIONS:
        return [session.print_queue.compose_person_slip(selection.readers, choices, selection.turn)]
    if selection.kind == CYCLE:
        kinds = [kind for kind in PAPER_KINDS if kind in choices.cycle and kind not in NEVER_IN_CYCLE]
    else:
        kinds = [kind for kind in PAPER_KINDS if kind == selection.kind]
    return session.print_queue.compose_items(kinds, choices, selection.turn)


def compose_reports_for_files(session: WarSession, proofs: Proofs) -> list[PrintItem]:
    """Return the reports that are saved as files: whole packets, unless short ones, slips or notes are picked."""
    if proofs.selection.kind == FOR_A_PERSON:
        return proofs.papers
    if proofs.selection.kind == CHANGES:
        return [note for note in proofs.papers if note.owner]
    if proofs.selection.kind == CORRECTED:
        turn = max(item.turn for item in proofs.corrected_papers)
        papers = [item for item in proofs.corrected_papers if item.owner and item.turn == turn]
        owners = list(dict.fromkeys(item.owner for item in papers if not item.person))
        slips = [item for item in papers if item.person]
        return [*session.print_queue.compose_items(["packet"], proofs.choices, turn, owners), *slips]
    kind: PaperKind = "short" if proofs.selection.kind == "short" else "packet"
    return session.print_queue.compose_items([kind], proofs.choices, proofs.selection.turn)
