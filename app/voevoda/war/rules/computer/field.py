"""Sends fighters to take open counties, to fall on weaker enemies, and to guard what is threatened.

Every such goal within reach gets the best party that can go there. The goal that gains the most for each unit is
settled first, and the others make do with the units that are left.
"""

import heapq
from collections import defaultdict
from typing import NamedTuple

from voevoda.war.rules.computer.operations import Use
from voevoda.war.rules.computer.order_book import OrderBook, moves_along
from voevoda.war.rules.computer.situation import Situation, strength_of
from voevoda.war.rules.model.cards import Action, Pillage
from voevoda.war.rules.visibility.view import Token

_CHANCE_OF_CLASH = 0.35  # that enemies who can reach a sector do go there
_WORTH_OF_STRENGTH = 0.6  # of one point that is destroyed or lost, where a bare county is 1
_COST_OF_CARD = 0.3
_LEAST_GAIN = 0.15  # for each unit of a party; for less, it had better march
_CHANCE_OF_PILLAGE = 0.3


class _Party(NamedTuple):
    """The units that would go to one sector, and what each of them would gain by that."""

    gain: float
    units: list[Token]
    player: Token | None = None  # the one that would play a card on itself


def take_the_field(situation: Situation, book: OrderBook) -> None:
    """Give a goal to every free fighter that has a good one within this turn's reach."""
    planner = _FieldPlanner(situation, book)
    factors = {code: situation.random_factor() for code in planner.goals}
    queue = []
    for code in planner.goals:
        if party := planner.best_party(code):
            queue.append((-party.gain * factors[code], code))
    heapq.heapify(queue)
    while queue:
        priority, code = heapq.heappop(queue)
        party = planner.best_party(code)
        if party is None:
            continue
        if -party.gain * factors[code] > priority:  # some of its units have gone elsewhere, so it waits its new turn
            heapq.heappush(queue, (-party.gain * factors[code], code))
        else:
            planner.send(party, code)


class _FieldPlanner:
    """Knows the goals within this turn's reach, and chooses the party for each."""

    def __init__(self, situation: Situation, book: OrderBook) -> None:
        self._situation = situation
        self._book = book
        self._prizes = set(situation.open_land)
        wanted = {*self._prizes, *situation.garrisons, *filter(self._needs_guard, situation.own_counties)}
        wanted -= {*situation.forts, *situation.off_limits, *book.taken}
        # The fighters that can reach each goal, the weakest first.
        self._within_reach: dict[str, list[Token]] = defaultdict(list)
        for unit in sorted(book.free_units(situation.is_fighter), key=strength_of):
            for code in situation.paths_of(unit):
                if code in wanted:
                    self._within_reach[code].append(unit)
        self.goals = list(self._within_reach)

    def _needs_guard(self, code: str) -> bool:
        return self._situation.threats.get(code, 0) >= max(self._situation.counties[code].fort, 0.5)

    def best_party(self, code: str) -> _Party | None:
        """Return the better of two parties: one that beats those who are there, and one that beats all comers too."""
        situation = self._situation
        units = list(filter(self._book.is_free, self._within_reach[code]))
        if not units:
            return None
        defence = situation.defence_of(code) - situation.own_fort(code)
        threat = situation.threats.get(code, 0)
        parties = [self._party_above(defence, units, code)]
        if threat:
            parties.append(self._party_above(defence + threat, units, code))
        best = max(filter(None, parties), key=lambda party: party.gain, default=None)
        return best if best and best.gain >= _LEAST_GAIN else None

    def _party_above(self, needed: float, units: list[Token], code: str) -> _Party | None:
        """Return the weakest single unit that is strong enough, or else the fewest. A card is the last resort."""
        for unit in sorted(units, key=lambda unit: unit.kind not in self._situation.captors):
            if strength_of(unit) > needed or needed <= 0:
                return _Party(self._gain([unit], code), [unit])
        chosen: list[Token] = []
        for unit in reversed(units):
            chosen.append(unit)
            total = sum(map(strength_of, chosen))
            if total > needed:
                return _Party(self._gain(chosen, code), chosen)
            for player in chosen:
                boost = self._boost_of(player, code)
                if boost and total + boost > needed:
                    return _Party(self._gain(chosen, code, boost), chosen, player)
        return None

    def _card_for(self, unit: Token, code: str) -> Use:
        """Return which card would help a unit. It attacks if it has moved, and defends if it has not (B10)."""
        return "defence" if unit.at == code else "attack"

    def _boost_of(self, unit: Token, code: str) -> int:
        """Return how much stronger a card would make a unit that goes to a sector, if it has the time to play one."""
        use = self._card_for(unit, code)
        if not self._book.can_play(unit, use):
            return 0
        operation = self._book.operation_of(self._book.unplayed(use)[0])
        has_time = len(self._situation.paths_of(unit)[code]) < self._situation.kind_of(unit).actions
        return operation.effects[0].amount if has_time or operation.tags.side else 0

    def _gain(self, units: list[Token], code: str, boost: int = 0) -> float:
        """Return what a party is likely to gain in a sector, for each of its units."""
        situation = self._situation
        caution = situation.temper.caution
        strength = sum(map(strength_of, units))
        garrison = situation.garrisons.get(code, 0)
        threat = situation.threats.get(code, 0)
        holds_out = strength + boost + situation.own_fort(code) > garrison + threat

        gain = _WORTH_OF_STRENGTH * garrison * (1 - _CHANCE_OF_CLASH)  # for they may have gone
        if code in self._prizes and any(unit.kind in situation.captors for unit in units):
            gain += situation.worth_of(code)
        if threat and not holds_out:
            gain -= caution * _CHANCE_OF_CLASH * (gain + _WORTH_OF_STRENGTH * strength)
        elif threat:
            gain += _CHANCE_OF_CLASH * _WORTH_OF_STRENGTH * threat / 2
            if code in situation.counties and situation.counties[code].holder == situation.faction:
                gain += caution * _CHANCE_OF_CLASH * situation.worth_of(code)
        if boost:
            gain -= _COST_OF_CARD
        return gain / len(units)

    def send(self, party: _Party, code: str) -> None:
        """Write the cards of a party."""
        for unit in party.units:
            actions: list[Action] = moves_along(self._situation.paths_of(unit)[code])
            if unit is party.player:
                actions.insert(0, self._book.take(self._card_for(unit, code)))
            elif self._should_pillage(party, code) and can_pillage_after(self._situation, unit, len(actions)):
                actions.append(Pillage())
            self._book.give(unit, actions)
        self._book.taken.add(code)

    def _should_pillage(self, party: _Party, code: str) -> bool:
        """Return whether a county is an enemy's, and is better burned, because the party is too weak to keep it."""
        situation = self._situation
        if code not in self._prizes or code in situation.garrisons or not situation.enterprises_in(code):
            return False
        cannot_keep = situation.threats.get(code, 0) >= sum(map(strength_of, party.units))
        return cannot_keep and situation.dice.random() < _CHANCE_OF_PILLAGE * situation.temper.pillage


def can_pillage_after(situation: Situation, unit: Token, moves: int) -> bool:
    """Return whether a unit is of a kind that pillages, and has an action left after so many moves."""
    kind = situation.kind_of(unit)
    return "pillage" in kind.may and moves < kind.actions and not situation.is_banned_from(unit, "pillage")
