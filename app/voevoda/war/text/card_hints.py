"""What an order card offers its unit: where it can go, what else it can do, and room for an extra action."""

from collections.abc import Iterable, Iterator

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.documents.model import Line
from voevoda.maps.model.board import Board
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Embark
from voevoda.war.rules.model.kinds import Kind
from voevoda.war.rules.orders.options import moves_from, over_the_coast
from voevoda.war.rules.visibility.view import Report, Token
from voevoda.war.text.content import Way, Ways, has_secrets_within
from voevoda.war.text.names import comma_list
from voevoda.war.text.rules_sheet import action_words


def ways_of(board: Board, token: Token, kind: Kind, actions: int) -> Ways:
    """Return the sectors to which a unit can move, each with those beyond it if the unit has a second action."""
    goes_on = actions > 1 and not token.aboard
    ways = []
    for code in in_code_order(moves_from(board, kind, [token.at])):
        beyond = moves_from(board, kind, [code]) - {token.at} if goes_on else set()
        ways.append(Way(code, str(board.sectors[code].name), " ".join(in_code_order(beyond))))
    lead = _("Land in:") if token.aboard else _("Move to:")
    return Ways(lead, _("and on to:") if goes_on else "", ways)


def other_actions(board: Board, token: Token, kind: Kind, actions: int) -> Iterator[Line]:
    """Yield the lines on all that a unit can do besides moving. Embarking is told with the seas where it can."""
    if token.aboard:
        return
    if kind.travels == "sea":
        if shores := over_the_coast(board, kind, [token.at]):
            yield Line(comma_list(shores), _("Shores:"))
    elif "embark" in kind.may:
        yield from _embarking(board, token, kind, actions)
    yield Line(comma_list(action_words(kind, without=Embark)), _("Or:"))


def _embarking(board: Board, token: Token, kind: Kind, actions: int) -> Iterator[Line]:
    """Yield the seas beside a unit or, inland, those of the nearest coast that it can reach with an action to spare."""
    reached = {token.at}
    for moves in range(actions):
        if seas := over_the_coast(board, kind, reached):
            yield Line(comma_list(seas), _("Move, then embark:") if moves else _("Embark:"))
            return
        reached |= moves_from(board, kind, reached)


def extra_actions_on_offer(report: Report, token: Token, kind: Kind, *, shows_secrets: bool) -> int:
    """Return the most actions that one of the faction's cards could add to a unit's.

    If the card's reader may not know what the faction holds, it is taken to hold every operation of the rules.
    The room is then there when it is needed, and tells nothing.
    """
    operations = report.view.rules.operations
    cards = [held.ability for held in report.abilities.values() if shows_secrets and token.code in held.owners]
    if shows_secrets and not has_secrets_within(report):
        cards += [operations[key] for key in report.operation_cards.values()]
        cards += [held.ability for held in report.abilities.values() if not held.owners]
    else:
        cards += operations.values()
    return most_actions_added(cards, may_play="play" in kind.may)


def most_actions_added(cards: Iterable[Ability], *, may_play: bool) -> int:
    """Return the most actions that playing one of these cards adds to a unit's, which may or may not play cards."""
    amounts = [
        effect.at_price(card.tags.price[1]).amount
        for card in cards
        for effect in card.effects
        if effect.kind == "actions" and effect.touches_own and not card.tags.is_automatic
        if may_play or effect.target != "self"
    ]
    return max([0, *amounts])
