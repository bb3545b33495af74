"""Takes computer players' plans into a game, by the same checks and the same grammar as people's."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.war.rules.computer.plan import plan_turn
from voevoda.war.rules.computer.styles import Style
from voevoda.war.rules.deeds.apply_deed import DeedSeries
from voevoda.war.rules.model import new_codes
from voevoda.war.rules.model.cards import Card, Load, Wait, serials_on, without_plays
from voevoda.war.rules.model.deeds import FactionDeed
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.visibility.view import Report


class Line(NamedTuple):
    """A card as the computer wrote it, and as that was read."""

    text: str
    card: Card


class HandedIn(NamedTuple):
    """All that some computer players do in one turn."""

    purchases: list[FactionDeed]  # those that the counter has accepted
    game: Game  # after them
    lines: list[Line]


def hand_in(game: Game, reports: Iterable[Report], styles: Mapping[str, Style], seed: object, secret: str) -> HandedIn:
    """Play the faction of each report in its style. The game itself only checks their purchases and reads their cards.

    New codes come from the secret. A unit that has a standing order is left to that.
    """
    codes = UnusedCodes(game, secret)
    plans = [plan_turn(report, styles[report.faction], seed, codes) for report in reports]

    series = DeedSeries(game)
    purchases = []
    for plan in plans:
        for deed in plan.purchases:
            # A report does not say what a faction has bought earlier in the turn, so a limit may be reached already.
            with suppress(RefusalError):
                series.do(deed)
                purchases.append(deed)
    game = series.result()

    reader = Reader(game)
    cards = [card for plan in plans for card in plan.cards if card.head not in game.state.standing]
    if len(purchases) < sum(len(plan.purchases) for plan in plans):
        cards = [kept for card in cards if (kept := _without_what_was_refused(card, game))]
    lines = [line for card in cards if (line := _write_and_read(reader, card))]
    return HandedIn(purchases, game, lines)


def _without_what_was_refused(card: Card, game: Game) -> Card | None:
    """Return a card without the operations that were never made, or None if it is for a unit that was never raised."""
    state = game.state
    if not card.is_form and card.head not in state.units:
        return None
    if any(isinstance(action, Load) and action.unit and action.unit not in state.units for action in card.actions):
        return Card(card.head, (Wait(),))
    card = without_plays(card, set(serials_on(card)) - state.cards.keys())
    return card if card.actions else None


def _write_and_read(reader: Reader, card: Card) -> Line | None:
    """Return a card's line, or None if it cannot be read."""
    text = write_card(card)
    if _read(reader, text) != card:  # some word of it is spelt like another
        text = f"{card.head}: " + ", ".join(reader.write_box(card.head, action) for action in card.actions)
        as_read = _read(reader, text)
        return Line(text, as_read) if as_read else None
    return Line(text, card)


def _read(reader: Reader, text: str) -> Card | None:
    try:
        reading = reader.read_line(text)
    except UnreadableError:
        return None
    return reading.card if reading else None


class UnusedCodes:
    """Gives out codes that no thing in a game has, and that have not been given out before."""

    def __init__(self, game: Game, secret: str) -> None:
        state = game.state
        shelf = state.shelf
        self._game = game
        self._secret = secret
        self._unit_codes = [*state.units, *state.fallen, *state.items, *(shelf.items if shelf else ())]
        self._serials = [*state.cards, *(shelf.cards if shelf else ())]
        self._enterprises = sum(len(county.enterprises) for county in state.counties.values())

    def unit_code(self) -> str:
        self._unit_codes.append(new_codes.unit_code(self._secret, self._game.board, self._unit_codes))
        return self._unit_codes[-1]

    def card_serial(self) -> str:
        self._serials.append(new_codes.card_serial(self._secret, self._serials))
        return self._serials[-1]

    def enterprise_id(self, county: str) -> str:
        self._enterprises += 1
        return new_codes.enterprise_id(self._secret, county, f"computer {self._game.state.turn} {self._enterprises}")
