"""What a master who is taking over a shift must know to be unfinished."""

from collections.abc import Iterator

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.wording import (
    describe_doubted_photos,
    describe_second_cards,
    describe_stranded,
    describe_unplayed_seats,
)
from voevoda.war.text.deeds import stance_name
from voevoda.war.text.names import comma_list
from voevoda.war.text.rulings import describe_question
from voevoda.war.ui.session import WarSession

_LONGEST_LIST = 300  # characters


def describe_open_matters(session: WarSession) -> Iterator[str]:
    """Yield a sentence for each: unprinted papers, cards to check, questions, and pacts that are yet to begin."""
    yield from _describe_unprinted_papers(session)
    campaign = session.campaign
    names = session.names
    draft = campaign.draft
    turn = campaign.preview()
    if turn.units_without_cards:
        yield _(
            "No card was handed in for: {units}.", units=excerpt(comma_list(turn.units_without_cards), _LONGEST_LIST)
        )
    if draft.doubts:
        yield _("Still marked to come back to: {units}.", units=comma_list(map(names.head, draft.doubts)))
    if factions := campaign.seats.styles:
        yield _("The computer plays: {factions}.", factions=comma_list(map(names.faction, factions)))
    yield from describe_unplayed_seats(campaign.seats, draft, campaign.game)
    yield from describe_doubted_photos(draft)
    yield from describe_second_cards(draft, names)
    if heads := _written_by_standing_orders(draft):
        yield _("Standing orders wrote these cards: {units}.", units=comma_list(heads))
    for question in turn.questions:
        yield describe_question(question, names)
    yield from describe_stranded(draft, campaign.game)
    for pact in campaign.game.state.pacts:
        parties = names.side((pact.one, pact.other))
        yield _("{pact}, from the next turn", pact=f"{parties}: {stance_name(pact.stance)}")


def _describe_unprinted_papers(session: WarSession) -> Iterator[str]:
    print_queue = session.print_queue
    last_turn = session.campaign.turn - 1
    if last_turn and not print_queue.has_printed_reports(last_turn):
        yield _("The reports on turn {turn} are not printed.", turn=last_turn)
    if print_queue.compose_corrected(print_queue.choices):
        yield _("Corrected papers are waiting under Print.")


def _written_by_standing_orders(draft: Draft) -> list[str]:
    """Return the heads of the cards that standing orders wrote, and that nobody has changed since."""
    cards = [entry.card for entry in draft.typed if entry.standing]
    heads = [card.head for card in cards if draft.cards.get(card.head) == card]
    return list(dict.fromkeys(heads))
