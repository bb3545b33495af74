"""Lays the cards out by phase (T2, O2), and finds what is wrong with an operation card as written (O3, O4)."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from voevoda.war import steps
from voevoda.war.cards import Action, Box, Card, Move, Play, is_form
from voevoda.war.faults import Fault
from voevoda.war.resolution import Order, Resolution
from voevoda.war.rules import Operation
from voevoda.war.rulings import ChangeAction, box_subject


class Schedule:
    def __init__(self, resolution: Resolution, cards: Iterable[Card]) -> None:
        self._resolution = resolution
        self._game = resolution.game
        self.global_plays: list[Order] = []
        self.side_plays: list[Order] = []
        self.phases: dict[int, list[Order]] = defaultdict(list)
        self.choices: dict[str, str] = {}  # the county where each unit would land (S4)
        self._first_plays: dict[str, Box] = {}
        self._times_written: Counter[str] = Counter()
        self._timed: dict[str, list[Order]] = {}
        self._allowances: dict[str, int] = {}
        for card in cards:
            self._read(card)

    def _read(self, card: Card) -> None:
        faction = self._game.faction_of(card.head)
        timed = self.global_plays if card.is_form else self._timed.setdefault(card.head, [])
        for box, written in card.boxes():
            action = self._as_ruled(box, written)
            order = Order(box, faction, action, written)
            if isinstance(action, Move) and not self._game.board.is_sea(action.to):
                self.choices.setdefault(card.head, action.to)
            if isinstance(action, Play):
                self._first_plays.setdefault(card.head, box)
                self._times_written[action.serial] += self._game.state.cards[action.serial].faction == faction
                if self._game.operation_of(action.serial).side and not card.is_form:
                    self.side_plays.append(order)
                    continue
            timed.append(order)

    def _as_ruled(self, box: Box, written: Action) -> Action:
        ruling = self._resolution.docket.find(ChangeAction, box_subject(box, written))
        if ruling is None or (is_form(box.head) and not isinstance(ruling.action, Play)):
            return written
        self._resolution.follow(ruling)
        return ruling.action

    def grant(self, unit: str, actions: int) -> None:
        self._allowances[unit] = self._allowance(unit) + actions

    def _allowance(self, unit: str) -> int:
        return self._allowances.get(unit, self._game.kind_of(self._game.state.units[unit]).actions)

    def fix_phases(self) -> None:
        """Call once the side operations are played, since they change the allowances."""
        for unit, orders in self._timed.items():
            for phase, order in enumerate(orders[: self._allowance(unit)], start=1):
                self.phases[phase].append(order)

    def surplus(self) -> list[steps.Skipped]:
        return [
            steps.Skipped(
                "war.O2" if isinstance(order.action, Play) else "war.T2", order.box, order.action, "allowance"
            )
            for unit, orders in self._timed.items()
            for order in orders[self._allowance(unit) :]
        ]

    def fault_as_written(self, order: Order, play: Play) -> Fault | None:
        if self._resolution.voided_by_master(order):
            return Fault.BY_RULING
        card = self._game.state.cards[play.serial]
        on_unit = not order.on_form
        able = order.on_form or "play" in self._game.kind_of(self._game.state.units[order.unit]).may
        return self._resolution.first_fault(
            order,
            # Foreign comes first: whether another faction's card is spent is its secret.
            (card.faction != order.faction, Fault.FOREIGN_CARD),
            (card.spent, Fault.SPENT_CARD),
            (self._times_written[play.serial] > 1, Fault.WRITTEN_TWICE),
            (not able, Fault.CANNOT_PLAY),
            (on_unit and self._first_plays[order.unit] != order.box, Fault.SECOND_CARD),
            (not _fits(order, play, self._game.operation_of(play.serial)), Fault.WRONG_TARGET),
        )


def _fits(order: Order, play: Play, operation: Operation) -> bool:
    """Whether the card names the kind of thing that its operation is played on."""
    if operation.target == "self":
        return not order.on_form and play.sector is None and play.unit in (None, order.unit)
    if operation.target == "unit":
        return play.unit is not None
    if play.unit is not None or (order.on_form and play.sector is None):
        return False
    return operation.target != "enterprise" or bool(play.enterprise)
