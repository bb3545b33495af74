"""Lays the cards out by phase (T2, O2, A2), and finds what is wrong with an operation card as written (O3, O4, A3)."""

import math
from collections import Counter, deque
from collections.abc import Iterable

from voevoda.war.rules.abilities.targeting import fits
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Action, Box, Card, Move, Play, is_form
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import ChangeAction, box_subject
from voevoda.war.rules.turn.resolution import Order, Resolution


class Schedule:
    def __init__(self, resolution: Resolution, cards: Iterable[Card]) -> None:
        self._resolution = resolution
        self._game = resolution.game
        self.global_plays: list[Order] = []
        self.discarded: list[Order] = []
        self.choices: dict[str, str] = {}  # the county where each unit would land (S4)
        self._sides: list[tuple[float, Order]] = []  # each with how many of its unit's actions come before it
        self._plays: dict[str, list[tuple[int, str]]] = {}  # by head: boxes and serials
        self._times_written: Counter[str] = Counter()
        self._queues: dict[str, deque[Order]] = {}
        self._left: dict[str, int] = {}  # of the actions that a unit's kind has
        for card in cards:
            self._read(card)

    def _read(self, card: Card) -> None:
        faction, timed = self._game.faction_of(card.head), list[Order]()
        has_rulings, is_discarded = bool(self._resolution.docket), card.head in self._resolution.forfeits
        for box, written in card.boxes():
            action = self._as_ruled(box, written) if has_rulings else written
            order = Order(box, faction, action, written)
            if is_discarded:
                self.discarded.append(order)
                continue
            if isinstance(action, Move) and not self._game.board.is_sea(action.to):
                self.choices.setdefault(card.head, action.to)
            if isinstance(action, Play):
                self._plays.setdefault(card.head, []).append((box.number, action.serial))
                self._times_written[action.serial] += self._game.state.cards[action.serial].faction == faction
                if (ability := self._game.operation_of(action.serial)).tags.side and not card.is_form:
                    self._sides.append((_actions_before(ability, len(timed)), order))
                    continue
            timed.append(order)
        if card.is_form:
            self.global_plays += timed
        else:
            self._queues[card.head] = deque(timed)
            self._left[card.head] = self._actions_of(card.head)

    def _actions_of(self, unit: str) -> int:
        return self._game.kind_of(self._game.state.units[unit]).actions

    def _as_ruled(self, box: Box, written: Action) -> Action:
        ruling = self._resolution.docket.find(ChangeAction, box_subject(box, written))
        if ruling is None:
            return written
        if ruling.action.serial not in self._game.state.cards if isinstance(ruling.action, Play) else is_form(box.head):
            return written
        self._resolution.follow(ruling)
        self._resolution.written[box] = written
        return ruling.action

    def _can_act(self, unit: str) -> bool:
        return bool(self._queues[unit]) and self._left[unit] + self._resolution.position.actions.get(unit, 0) > 0

    def next_phase(self) -> list[Order]:
        """A card may change a unit's actions at any time, so each phase is laid out as it begins."""
        ready = list(filter(self._can_act, self._queues))
        for unit in ready:
            self._left[unit] -= 1
        return [self._queues[unit].popleft() for unit in ready]

    def sides_due(self, *, first: bool = False) -> list[Order]:
        """Those to be played now: ahead of the first phase, or after one."""

        def is_due(before: float, unit: str) -> bool:
            return before <= self._actions_of(unit) - self._left[unit] or not (first or self._can_act(unit))

        sides, due, self._sides = self._sides, list[Order](), []
        for before, order in sides:
            due.append(order) if is_due(before, order.unit) else self._sides.append((before, order))
        return due

    @property
    def is_over(self) -> bool:
        return not self._sides and not any(map(self._can_act, self._queues))

    def surplus(self) -> list[steps.Skipped]:
        return [
            steps.Skipped(
                "war.O2" if isinstance(order.action, Play) else "war.T2", order.box, order.action, "allowance"
            )
            for orders in self._queues.values()
            for order in orders
        ]

    def fault_as_written(self, order: Order, play: Play, ability: Ability, *, able: bool) -> Fault | None:
        if self._resolution.voided_by_master(order):
            return Fault.BY_RULING
        card, tags, unit = self._game.state.cards[play.serial], ability.tags, None if order.on_form else order.unit
        earlier = [one for one in self._plays[order.unit] if one[0] < order.box.number] if unit else []
        is_repeat = tags.multi and all(serial == play.serial for _number, serial in earlier)
        owners = self._game.owners_of(play.serial)
        is_for_units = bool(owners or ability.zone) and not tags.form
        return self._resolution.first_fault(
            order,
            # Foreign comes first: whether another faction's card is spent is its secret.
            (card.faction != order.faction, Fault.FOREIGN_CARD),
            (card.spent, Fault.SPENT_CARD),
            (tags.automatic, Fault.AUTOMATIC),
            (self._times_written[play.serial] > 1 and not tags.multi, Fault.WRITTEN_TWICE),
            (not able, Fault.CANNOT_PLAY),
            (bool(earlier) and not is_repeat, Fault.SECOND_CARD),
            (bool(earlier) and is_repeat and earlier[0][0] + len(earlier) != order.box.number, Fault.INTERRUPTED),
            (tags.form and not order.on_form, Fault.ONLY_ON_FORM),
            (is_for_units and order.on_form, Fault.NOT_ON_FORM),
            (bool(unit and owners) and unit not in owners, Fault.NOT_OWNER),
            (play.price is not None and not tags.price[0] <= play.price <= tags.price[1], Fault.WRONG_PRICE),
            (not fits(play, ability, unit), Fault.WRONG_TARGET),
        )


def _actions_before(ability: Ability, written_before: int) -> float:
    """One that adds to its unit's actions counts wherever it is written (O2)."""
    if ability.tags.side == "any":
        return 0 if any((one.kind, one.target) == ("actions", "self") for one in ability.effects) else written_before
    return 0 if ability.tags.side == "before" else math.inf
