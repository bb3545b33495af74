"""Lays the cards out by phase (T2, O2, A2), and finds the faults of an operation card as written (O3, O4, A3)."""

import math
from collections import Counter, deque
from collections.abc import Iterable
from typing import NamedTuple

from voevoda.war.rules.abilities.targeting import fits_card
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Action, Box, Card, Move, Play, is_form
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import ChangeAction, box_subject
from voevoda.war.rules.turn.resolution import Order, Resolution


class _SidePlay(NamedTuple):
    """The play of a side card, which takes no phase (O2, A2)."""

    order: Order
    actions_before: float  # how many of its unit's actions come first; infinite if they all do


class _WrittenPlay(NamedTuple):
    box_number: int
    serial: str


class Schedule:
    """The orders of a turn that are still to come. It hands them out phase by phase."""

    def __init__(self, resolution: Resolution, cards: Iterable[Card]) -> None:
        self._resolution = resolution
        self._game = resolution.game
        self.global_plays: list[Order] = []
        self.discarded: list[Order] = []  # the orders of cards that broke an unforgiving ban (N2)
        self.landing_choices: dict[str, str] = {}  # by unit, the county where it would land from a fleet (S4)
        self._queues: dict[str, deque[Order]] = {}  # by unit, the orders that take a phase each
        self._actions_left: dict[str, int] = {}  # by unit, of the actions that its kind has
        self._side_plays: list[_SidePlay] = []
        self._written_plays: dict[str, list[_WrittenPlay]] = {}  # by head
        self._times_written: Counter[str] = Counter()  # by serial; only the card's own faction counts (O4)
        for card in cards:
            self._add_card(card)

    # Reading the cards.

    def _add_card(self, card: Card) -> None:
        orders = self._orders_on(card)
        if card.head in self._resolution.forfeits:
            self.discarded += orders
            orders = []

        queue: deque[Order] = deque()
        for order in orders:
            action = order.action
            if isinstance(action, Move) and not self._game.board.is_sea(action.to):
                self.landing_choices.setdefault(card.head, action.to)
            if isinstance(action, Play):
                self._note_written_play(order, action.serial)
                ability = self._game.operation_of(action.serial)
                if ability.tags.side and not card.is_form:
                    self._side_plays.append(_SidePlay(order, _actions_before(ability, written_before=len(queue))))
                    continue
            queue.append(order)

        if card.is_form:
            self.global_plays += queue
        else:
            self._queues[card.head] = queue
            self._actions_left[card.head] = self._allowance(card.head)

    def _orders_on(self, card: Card) -> list[Order]:
        faction = self._game.faction_of(card.head)
        has_rulings = bool(self._resolution.rulings)
        orders = []
        for box, written in card.boxes():
            action = self._action_as_ruled(box, written) if has_rulings else written
            orders.append(Order(box, faction, action, written))
        return orders

    def _action_as_ruled(self, box: Box, written: Action) -> Action:
        """Return the action that the master has put in this box, or else the written one (T5)."""
        ruling = self._resolution.rulings.find(ChangeAction, box_subject(box, written))
        if ruling is None or not self._can_hold(box, ruling.action):
            return written
        self._resolution.follow_ruling(ruling)
        self._resolution.written_actions[box] = written
        return ruling.action

    def _can_hold(self, box: Box, action: Action) -> bool:
        """Return whether a box can hold an action: a played card must exist, and a global form takes nothing else."""
        if isinstance(action, Play):
            return action.serial in self._game.state.cards
        return not is_form(box.head)

    def _note_written_play(self, order: Order, serial: str) -> None:
        self._written_plays.setdefault(order.unit, []).append(_WrittenPlay(order.box.number, serial))
        if self._game.state.cards[serial].faction == order.faction:
            self._times_written[serial] += 1

    def _allowance(self, unit: str) -> int:
        """Return how many actions a turn the unit's kind has."""
        return self._game.kind_of(self._game.state.units[unit]).actions

    # Handing the orders out.

    def take_next_phase(self) -> list[Order]:
        """Remove and return the next order of each unit that can act.

        A card may change a unit's actions at any time, so each phase is laid out only as it begins.
        """
        orders = []
        for unit, queue in self._queues.items():
            if self._can_act(unit):
                self._actions_left[unit] -= 1
                orders.append(queue.popleft())
        return orders

    def take_side_plays(self, *, before_first_phase: bool = False) -> list[Order]:
        """Remove and return the side plays that are due now: before the first phase, or after any phase."""
        due = []
        later = []
        for side_play in self._side_plays:
            unit = side_play.order.unit
            actions_done = self._allowance(unit) - self._actions_left[unit]
            has_finished = not before_first_phase and not self._can_act(unit)
            if side_play.actions_before <= actions_done or has_finished:
                due.append(side_play.order)
            else:
                later.append(side_play)
        self._side_plays = later
        return due

    @property
    def is_over(self) -> bool:
        """Whether nothing is left that could be carried out."""
        return not self._side_plays and not any(map(self._can_act, self._queues))

    def skip_what_is_left(self) -> None:
        """Pass over each order that is left because its unit is destroyed, or has run out of actions (T2, O2)."""
        for queue in self._queues.values():
            for order in queue:
                if not self._resolution.skip_if_destroyed(order):
                    rule = "war.O2" if isinstance(order.action, Play) else "war.T2"
                    self._resolution.record(steps.Skipped(rule, order.box, order.action, "allowance"))

    def _can_act(self, unit: str) -> bool:
        """Return whether a unit is alive, and has both an order and an action left."""
        if not self._queues[unit] or unit not in self._resolution.units:
            return False
        return self._actions_left[unit] + self._resolution.position.extra_actions.get(unit, 0) > 0

    # Judging operation cards.

    def fault_as_written(self, order: Order, play: Play, ability: Ability, *, able: bool) -> Fault | None:
        """Return the first fault of a play that does not depend on where its targets are (O3, O4, A3).

        `able` says whether the unit can play cards at all.
        """
        if self._resolution.voided_by_master(order):
            return Fault.BY_RULING
        card = self._game.state.cards[play.serial]
        tags = ability.tags
        unit = None if order.on_form else order.unit

        # A unit plays one card a turn. Only a card that can be repeated may be written again, in the very next box.
        earlier_plays = self._earlier_plays(order)
        is_second_card = False
        is_interrupted = False
        if earlier_plays:
            if tags.multi and all(earlier.serial == play.serial for earlier in earlier_plays):
                is_interrupted = order.box.number != earlier_plays[0].box_number + len(earlier_plays)
            else:
                is_second_card = True

        owners = self._game.owners_of(play.serial)
        needs_a_unit = bool(owners or ability.zone) and not tags.form
        least_price, most_price = tags.price
        return self._resolution.first_fault(
            order,
            # This comes first, because whether another faction's card is spent is that faction's secret.
            (card.faction != order.faction, Fault.FOREIGN_CARD),
            (card.spent, Fault.SPENT_CARD),
            (tags.is_automatic, Fault.AUTOMATIC),
            (self._times_written[play.serial] > 1 and not tags.multi, Fault.WRITTEN_TWICE),
            (not able, Fault.CANNOT_PLAY),
            (is_second_card, Fault.SECOND_CARD),
            (is_interrupted, Fault.INTERRUPTED),
            (tags.form and not order.on_form, Fault.ONLY_ON_FORM),
            (needs_a_unit and order.on_form, Fault.NOT_ON_FORM),
            (bool(unit and owners) and unit not in owners, Fault.NOT_OWNER),
            (play.price is not None and not least_price <= play.price <= most_price, Fault.WRONG_PRICE),
            (not fits_card(play, ability, unit), Fault.WRONG_TARGET),
        )

    def _earlier_plays(self, order: Order) -> list[_WrittenPlay]:
        """Return the plays in the earlier boxes of a unit's card. A global form takes any number, so it has none."""
        if order.on_form:
            return []
        return [play for play in self._written_plays[order.unit] if play.box_number < order.box.number]


def _actions_before(ability: Ability, written_before: int) -> float:
    """Return how many of its unit's actions come before a side card, when this many are written before it (A2)."""
    if ability.tags.side == "before":
        return 0
    if ability.tags.side == "after":
        return math.inf
    # A card that adds to its unit's actions counts wherever it is written (O2).
    adds_actions = any(effect.kind == "actions" and effect.target == "self" for effect in ability.effects)
    return 0 if adds_actions else written_before
