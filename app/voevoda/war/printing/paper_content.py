"""Which function composes each kind of paper, and from what."""

from datetime import datetime

from voevoda.documents.model import Line
from voevoda.war.printing.turn_sources import TurnSources
from voevoda.war.rules.visibility.person_secrecy import own_report
from voevoda.war.rules.visibility.secrecy import make_bulletin, make_dossier, opening_report
from voevoda.war.text import printed_cards, wall_papers
from voevoda.war.text.chronicle import chronicle
from voevoda.war.text.content import Content, Deck, WarDocument
from voevoda.war.text.deadline import describe_handing_in
from voevoda.war.text.master_page import master_page
from voevoda.war.text.master_sheet import master_sheet
from voevoda.war.text.paper_kinds import FOR_A_FACTION, FOR_A_PERSON, FOR_PAST_TURNS, REPORTS, PaperKind
from voevoda.war.text.person_slip import person_slip
from voevoda.war.text.report import compose_report
from voevoda.war.text.rules_sheet import rules_sheet
from voevoda.war.text.tick_cards import tick_cards

USUAL_POSTER = 3  # pages across


def paper_exists(sources: TurnSources, kind: PaperKind, owner: str) -> bool:
    """Return whether a turn has such a paper. The owner is a faction, a slip's person, or empty.

    A faction that has joined since the turn has only cards, and one that has retired since has only its report.
    """
    if not sources.is_last and kind not in FOR_PAST_TURNS:
        return False
    if kind == FOR_A_PERSON:
        return owner in sources.people
    if kind not in FOR_A_FACTION:
        return not owner
    return sources.has_played(owner) if kind in REPORTS else sources.plays_on(owner)


def content_of(
    sources: TurnSources,
    kind: PaperKind,
    owner: str,
    *,
    strength: bool = True,
    across: int = USUAL_POSTER,
    deadline: datetime | None = None,
    one_page: bool = False,
) -> Content:
    """Compose any paper of a turn but the checklist, which depends on what was printed before it.

    Digests and lists of changes are made with no deadline, so that moving one corrects no paper.
    """
    if kind == FOR_A_PERSON:
        return _with_deadline_in_heading(person_slip(sources.own_report(owner)), deadline)
    if owner:
        return _faction_content(sources, kind, owner, strength=strength, deadline=deadline)
    match kind:
        case "map":
            return wall_papers.public_map(sources.public_view, 1)
        case "poster":
            return wall_papers.public_map(sources.public_view, across)
        case "tokens":
            return wall_papers.wall_tokens(sources.public_view)
        case "chronicle":
            return chronicle(make_bulletin(sources.before, sources.after))
        case "rules":
            return rules_sheet(sources.public_view)
        case "master":
            dossier = make_dossier(sources.next_game, sources.played, sources.next_cards)
            return master_page(dossier) if one_page else master_sheet(dossier)
    # The master's sheet holds every secret, so it must never be what an unknown kind falls through to.
    raise ValueError(kind)


def own_order_cards(
    sources: TurnSources, person: str, *, strength: bool, deadline: datetime | None = None
) -> Deck | None:
    """Compose the order cards of a person's own units, or return None if there are none for the turn after this one."""
    game = sources.next_game
    owner = game.state.people.get(person)
    if owner is None or not paper_exists(sources, "orders", owner.faction) or owner.gone:
        return None
    report = own_report(game, opening_report(game, owner.faction), person)
    deck = printed_cards.order_cards(report, strength=strength, deadline=deadline)
    return deck if deck.faces else None


def _with_deadline(paper: WarDocument, deadline: datetime | None) -> WarDocument:
    """Return a report that begins with the deadline of the turn to come, if there is one."""
    if deadline is None:
        return paper
    return paper._replace(summary=[Line("", describe_handing_in(deadline) + "."), *paper.summary])


def _with_deadline_in_heading(slip: WarDocument, deadline: datetime | None) -> WarDocument:
    """Return a person's slip with the deadline, if there is one. A line of its own on every slip would cost sheets."""
    if deadline is None:
        return slip
    what = f"{describe_handing_in(deadline)} · {slip.heading.what}"
    return slip._replace(heading=slip.heading._replace(what=what))


def _faction_content(
    sources: TurnSources, kind: PaperKind, faction: str, *, strength: bool, deadline: datetime | None
) -> Content:
    if kind in REPORTS:
        return _with_deadline(compose_report(sources.report(faction), short=kind == "short"), deadline)
    next_turn = opening_report(sources.next_game, faction)
    match kind:
        case "orders":
            return printed_cards.order_cards(next_turn, strength=strength, deadline=deadline)
        case "ticks":
            return tick_cards(next_turn, strength=strength, deadline=deadline)
        case "reusable":
            return printed_cards.reusable_cards(next_turn, strength=strength)
        case "blank":
            return printed_cards.blank_cards(next_turn)
        case "forms":
            return printed_cards.global_forms(next_turn)
        case "operations":
            return printed_cards.operation_cards(next_turn)
    raise ValueError(kind)
