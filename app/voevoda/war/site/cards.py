"""The pages and the requests by which helpers and players enter cards."""

from collections import Counter
from collections.abc import Sequence
from http import HTTPStatus
from typing import NamedTuple

from flask import render_template, request
from msgspec import Struct

from voevoda.base.language import _
from voevoda.site.errors import RequestRefusedError
from voevoda.site.guards import read_json
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.card_sources import source_of
from voevoda.war.campaign.entries import CardEntered, CardWithdrawn, Sender
from voevoda.war.campaign.lateness import is_already_in, with_verdict
from voevoda.war.campaign.wording import short_receipt
from voevoda.war.files.card_batch import reading_warnings
from voevoda.war.rules.model.cards import Card, form_head_of, is_form
from voevoda.war.rules.orders.reader import Reading
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.orders.writer import write_actions, write_card
from voevoda.war.site.card_line import LONGEST_LINE, open_line, read_card, read_line_so_far
from voevoda.war.site.desks import Desk, desk_of
from voevoda.war.site.sendings import Sending, Store, describe_receipt, store_once
from voevoda.war.site.visit import Visit, no_such_page
from voevoda.war.text.content import Figure
from voevoda.war.text.deadline import describe_instant

MOST_CARDS = 200  # in one sending
_MOST_PROBLEMS = 10
_MOST_CARDS_TRIED = 20  # for warnings; each costs a play of the turn
_MOST_RECENT = 8


class _Line(Struct):
    line: str


class _Cards(Sending):
    cards: str
    in_time: bool = False  # a helper's word that they were handed in before the deadline
    asks_first: bool = False  # whether to refuse a card that would replace another


class _Withdrawal(Sending):
    head: str


class StoredCard(NamedTuple):
    """How one unit's card, or a global form, stands for a guest."""

    head: str
    title: str
    facts: str
    actions: str = ""  # it is empty if no card is in
    source: str = ""
    is_own: bool = False  # it came by this very link, and so can be taken back
    has_second: bool = False


def stored_card(visit: Visit, desk: Desk, head: str) -> StoredCard:
    """Return how the card with this head stands."""
    model = desk.model
    blank = StoredCard(head, model.names.head(head), "" if is_form(head) else model.describe_head(head))
    card = desk.stored_card(head)
    if card is None:
        return blank
    entries = desk.entries[head]
    is_readable = card in desk.known_cards or desk.holdings is None
    return blank._replace(
        actions=model.describe_actions(head, card.actions) if is_readable else write_actions(card),
        source=_describe_source(visit, entries[-1]),
        is_own=any(source_of(entry) == visit.guest for entry in entries),
        has_second=head in visit.snapshot.second_cards and not (is_form(head) and desk.holdings),
    )


def _describe_source(visit: Visit, entry: CardEntered) -> str:
    if entry.sender is None:
        return _("Entered by the master.")
    if entry.sender.guest == visit.guest:
        return describe_receipt(short_receipt(entry.sender.receipt))
    return _("Sent by: {name}.", name=entry.sender.name)


def why_orders_are_closed(visit: Visit) -> str:
    """Return why a player cannot give orders just now, or an empty text."""
    countdown = visit.snapshot.countdown
    if visit.guest.role == "helper":
        return ""
    if not visit.snapshot.record.takes_orders:
        return _("The master takes orders on paper only.")
    if visit.snapshot.was_committed:  # its reports may have been read
        return _("The master has taken this turn's commit back. Take any change to the master.")
    if countdown and visit.is_late:
        return _("The deadline was {time}. Take any change to the master.", time=describe_instant(countdown.deadline))
    return ""


def _refuse_if_closed(visit: Visit) -> None:
    if problem := why_orders_are_closed(visit):
        raise RequestRefusedError(HTTPStatus.FORBIDDEN, problem)


def orders_page(visit: Visit) -> str:
    """Return the list of a player's units, each with the order that is stored for it."""
    desk = desk_of(visit)
    own = desk.holdings
    assert own is not None
    heads = [*own.units, form_head_of(own.report.faction)] if own.serials else own.units
    cards = [stored_card(visit, desk, head) for head in heads] if visit.snapshot.record.takes_orders else []
    return visit.render("orders.html", "/orders", cards=cards, closed=why_orders_are_closed(visit))


def card_page(visit: Visit) -> str:
    """Return the form for one card. A player's has the map, and a helper's has the cards just entered."""
    _refuse_if_closed(visit)
    desk = desk_of(visit)
    head = request.args.get("unit", "")
    own = desk.holdings
    heads = [*own.units, form_head_of(own.report.faction)] if own else ["", *desk.model.view.tokens, *desk.entries]
    if head not in heads:
        raise no_such_page()
    card = desk.stored_card(head)
    line = open_line(desk, Card(head)) if head else ""
    # A helper mends a card. A player gives the whole order afresh, since a tap would otherwise add to the old one.
    if card and not card.is_form and own is None:
        line = write_card(card)
    values = {"head": head, "line": line, "longest": LONGEST_LINE}
    if own is None:
        return visit.render("helper_card.html", is_late=visit.is_late, recent=_recent(visit, desk), **values)
    figure = figure_of(desk)
    homeland = (code for code, county in figure.view.counties.items() if county.holder == figure.faction)
    sector = next(homeland, None) if is_form(head) else figure.view.tokens[head].at
    centre = visit.site.maps.place_of(figure, sector) if sector else None
    return visit.render("player_card.html", "/orders", map=visit.site.maps.page_map(figure), centre=centre, **values)


def figure_of(desk: Desk) -> Figure:
    """Return the map on which a player gives orders."""
    assert desk.holdings is not None
    return Figure(desk.holdings.report.view, faction=desk.holdings.report.faction)


def _recent(visit: Visit, desk: Desk) -> list[StoredCard]:
    heads = [head for head, entries in desk.entries.items() if visit.guest in map(source_of, entries)]
    return [stored_card(visit, desk, head) for head in reversed(heads[-_MOST_RECENT:])]


def check_line(visit: Visit) -> dict[str, str]:
    """Return the parts of the page that follow the line as it is typed."""
    _refuse_if_closed(visit)
    desk = desk_of(visit)
    reading = read_line_so_far(desk, read_json(_Line).line)
    earlier = stored_card(visit, desk, reading.head) if reading.head else None
    parts = {"reading": render_template("reading.html", reading=reading, earlier=earlier)}
    if desk.holdings:
        # Where several offers name one sector, a tap takes the first, which is the plainest.
        lines = {offer.sector: offer.line for offer in reversed(reading.offers) if offer.sector}
        areas = visit.site.maps.areas(figure_of(desk), lines)
        parts["targets"] = render_template("targets.html", areas=areas, lines=lines)
    return parts


def store_cards(visit: Visit) -> dict[str, object]:
    """Store all of a sending's cards, or none."""
    sending = read_json(_Cards)

    def prepare(visit: Visit) -> Store:
        _refuse_if_closed(visit)
        lines = _read_cards(desk_of(visit), sending.cards)
        if sending.asks_first:
            _refuse_to_replace(visit, [reading.card for _text, reading in lines])
        is_late = visit.is_late and not sending.in_time
        return lambda campaign, sender: _store(campaign, sender, lines, is_late=is_late)

    stored = store_once(visit, sending, prepare, content=sending.cards)
    entries = [edit for edit in stored.edits if isinstance(edit, CardEntered)]
    answer: dict[str, object] = {"turn": sending.turn, "receipt": stored.receipt, "warnings": []}
    message = describe_receipt(stored.receipt)
    visit = visit.with_latest_snapshot()
    if visit.snapshot.turn == sending.turn and visit.guest in visit.snapshot.guests.values():
        desk = desk_of(visit)
        answer["warnings"] = _warnings_about(desk, entries)
        if desk.holdings is None:
            answer["parts"] = {"recent": render_template("recent.html", recent=_recent(visit, desk))}
            if entries:
                message = f"{write_card(entries[-1].card)}. {message}"
    if any(entry.late for entry in entries):
        message += " " + _("It is marked as late.")
    return answer | {"message": message}


def _refuse_to_replace(visit: Visit, cards: Sequence[Card]) -> None:
    """Ask about a unit that has another card, as the desk does. A slip in its code would destroy that card."""
    desk = desk_of(visit)
    for card in cards:
        earlier = desk.stored_card(card.head)
        if earlier and earlier != card and not card.is_form:
            question = _("Already in: {card}. To replace it, store yours again.", card=write_card(earlier))
            raise RequestRefusedError(HTTPStatus.PRECONDITION_REQUIRED, question)


def _read_cards(desk: Desk, text: str) -> list[tuple[str, Reading]]:
    lines = text.splitlines()
    if len([line for line in lines if line.strip()]) > MOST_CARDS:
        problem = _("At most {limit} cards can be sent at once.", limit=MOST_CARDS)
        raise RequestRefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, problem)
    cards = []
    problems: list[str] = []
    for number, line in enumerate(lines, start=1):
        try:
            reading = read_card(desk, line)
            if reading and not reading.card.actions:
                raise UnreadableError(_("The card is empty. Choose an action, even if it is only to wait."), 0, 0)
        except UnreadableError as error:
            is_alone = len(lines) == 1
            problems.append(error.cause if is_alone else _("Line {line}: {cause}", line=number, cause=error.cause))
            if len(problems) == _MOST_PROBLEMS:
                break
        else:
            if reading:
                cards.append((line.strip(), reading))
    if problems or not cards:
        raise RequestRefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, *(problems or [_("There is no card here.")]))
    return cards


def _store(campaign: Campaign, sender: Sender, lines: Sequence[tuple[str, Reading]], *, is_late: bool) -> None:
    draft = campaign.draft
    # A note is the master's own, and outlives a card that is sent again.
    entries = [
        CardEntered(text, reading.card, draft.notes.get(reading.card.head, ""), sender=sender)
        for text, reading in lines
    ]
    standing = [entry for new in entries for entry in draft.sources.standing(new.card.head)]
    has_receipt = any(entry.sender == sender for entry in standing)
    if not has_receipt or not all(is_already_in(entry.card, draft) for entry in entries):
        campaign.record(with_verdict(entries, "late" if is_late else "in time", draft))


def _warnings_about(desk: Desk, entries: Sequence[CardEntered]) -> list[str]:
    counts = Counter(entry.card.head for entry in entries if not entry.card.is_form)
    warnings = [
        _("{unit} has more than one line, and the last counts.", unit=head)
        for head, count in counts.items()
        if count > 1
    ]
    for entry in entries[:_MOST_CARDS_TRIED]:
        try:
            reading = read_card(desk, entry.text)
        except UnreadableError:  # the game has changed since
            continue
        if reading:
            warnings += [*reading_warnings(reading), *desk.warnings(reading.card)]
    return warnings


def withdraw_card(visit: Visit) -> dict[str, object]:
    """Take back what this link has sent for a unit. Whatever another source has said of it stands again."""
    sending = read_json(_Withdrawal)
    head = sending.head

    def withdraw(campaign: Campaign, sender: Sender) -> None:
        if sender.guest in map(source_of, campaign.draft.sources.standing(head)):
            campaign.record([CardWithdrawn(head, sender=sender)])

    def prepare(visit: Visit) -> Store:
        _refuse_if_closed(visit)
        if visit.guest not in map(source_of, desk_of(visit).entries.get(head, ())):
            problem = _("Only a card that was sent by this link can be taken back.")
            raise RequestRefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, problem)
        return withdraw

    stored = store_once(visit, sending, prepare, content=f"withdraw {head}")
    return {"turn": sending.turn, "receipt": stored.receipt, "message": _("The card is taken back.")}
