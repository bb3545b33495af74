"""Lays the cards out by phase (T2, O2, A2), and finds the faults of an operation card as written (O3, O4, A3)."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from msgspec import Struct

from voevoda.war.rules.abilities.targeting import fits_card
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Action, Box, Card, Move, Play, is_form
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import ChangeAction, box_subject
from voevoda.war.rules.turn.resolution import Order, Resolution


class _SidePlay(Struct):
    """The play of a side card, which takes no phase (O2, A2)."""

    order: Order
    actions_before: float  # how many of its unit's actions come first; infinite if they all do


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
        self._written_plays: dict[str, dict[int, str]] = defaultdict(dict)  # the serials, by head and box number
        self._times_written: dict[str, int] = defaultdict(int)  # by serial; only the card's own faction counts (O4)
        for card in cards:
            self._add_card(card)

    # Reading the cards.

    def _add_card(self, card: Card) -> None:
        head = card.head
        on_form = is_form(head)
        orders = self._orders_on(card, on_form=on_form)
        if head in self._resolution.forfeits:
            self.discarded += orders
            return

        queue: deque[Order] = deque()
        for order in orders:
            action = order.action
            if type(action) is Move:
                if head not in self.landing_choices and not self._game.board.is_sea(action.to):
                    self.landing_choices[head] = action.to
            elif type(action) is Play:
                self._note_written_play(order, action.serial)
                ability = self._game.operation_of(action.serial)
                if ability.tags.side and not on_form:
                    self._side_plays.append(_SidePlay(order, _actions_before(ability, written_before=len(queue))))
                    continue
            queue.append(order)

        if on_form:
            self.global_plays += queue
        else:
            self._queues[head] = queue
            self._actions_left[head] = self._allowance(head)

    def _orders_on(self, card: Card, *, on_form: bool) -> list[Order]:
        head = card.head
        faction = self._game.faction_of(head)
        orders = []
        for number, written in enumerate(card.actions, start=1):
            box = Box(head, number)
            action = self._action_as_ruled(box, written) if self._resolution.has_rulings else written
            orders.append(Order(box, faction, action, written, head, on_form))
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
        self._written_plays[order.unit][order.box.number] = serial
        if self._game.state.cards[serial].faction == order.faction:
            self._times_written[serial] += 1

    def _allowance(self, unit: str) -> int:
        """Return how many actions a turn the unit's kind has."""
        return self._game.rules.kinds[self._game.state.units[unit].kind].actions

    # Handing the orders out.

    def take_next_phase(self) -> list[Order]:
        """Remove and return the next order of each unit that can act.

        A card may change a unit's actions at any time, so each phase is laid out only as it begins.
        """
        orders = []
        for unit, queue in self._queues.items():
            if queue and self._can_act(unit):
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
        return self._resolution.first_fault(order, self._faults_as_written(order, play, ability, able=able))

    def _faults_as_written(self, order: Order, play: Play, ability: Ability, *, able: bool) -> Iterator[Fault]:
        card = self._game.state.cards[play.serial]
        tags = ability.tags
        # This comes first, because whether another faction's card is spent is that faction's secret.
        if card.faction != order.faction:
            yield Fault.FOREIGN_CARD
        if card.spent:
            yield Fault.SPENT_CARD
        if tags.is_automatic:
            yield Fault.AUTOMATIC
        if self._times_written[play.serial] > 1 and not tags.multi:
            yield Fault.WRITTEN_TWICE
        if not able:
            yield Fault.CANNOT_PLAY

        owners = self._game.owners_of(play.serial)
        if order.on_form:
            if (owners or ability.zone) and not tags.form:
                yield Fault.NOT_ON_FORM
        else:
            if fault := self._fault_after_earlier_plays(order, play, ability):
                yield fault
            if tags.form:
                yield Fault.ONLY_ON_FORM
            if owners and order.unit not in owners:
                yield Fault.NOT_OWNER

        least_price, most_price = tags.price
        if play.price is not None and not least_price <= play.price <= most_price:
            yield Fault.WRONG_PRICE
        if not fits_card(play, ability, None if order.on_form else order.unit):
            yield Fault.WRONG_TARGET

    def _fault_after_earlier_plays(self, order: Order, play: Play, ability: Ability) -> Fault | None:
        """Hold a unit to one card a turn. Only a card that can be repeated may be written again, in the next box."""
        serial_in_box = self._written_plays[order.unit]
        earlier_boxes = [number for number in serial_in_box if number < order.box.number]
        if not earlier_boxes:
            return None
        if not ability.tags.multi or any(serial_in_box[number] != play.serial for number in earlier_boxes):
            return Fault.SECOND_CARD
        if order.box.number != earlier_boxes[0] + len(earlier_boxes):
            return Fault.INTERRUPTED
        return None


def _actions_before(ability: Ability, written_before: int) -> float:
    """Return how many of its unit's actions come before a side card, when this many are written before it (A2)."""
    if ability.tags.side == "before":
        return 0
    if ability.tags.side == "after":
        return math.inf
    # A card that adds to its unit's actions counts wherever it is written (O2).
    adds_actions = any(effect.kind == "actions" and effect.target == "self" for effect in ability.effects)
    return 0 if adds_actions else written_before
