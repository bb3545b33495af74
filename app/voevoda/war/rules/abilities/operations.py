"""Judges the cards that players play at one moment, takes their prices, and has them carried out (O5, O6, A1, A3)."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from voevoda.war.rules.abilities.bans import enforce_ban, harshest_ban
from voevoda.war.rules.abilities.casting import Casting, pay
from voevoda.war.rules.abilities.effects import SimultaneousEffects
from voevoda.war.rules.abilities.reach import zone_problem_on
from voevoda.war.rules.abilities.spells import is_able_to
from voevoda.war.rules.abilities.targeting import TargetFinder
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Ability, Effect
from voevoda.war.rules.model.cards import Box, Play
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.turn.resolution import Order, Resolution
from voevoda.war.rules.turn.schedule import Schedule


class _PlayedCard(Struct):
    order: Order
    play: Play
    ability: Ability


class PlayedCards:
    """The cards that players play at one moment. Each is judged on the position before any of them (X1).

    Hiding comes after all else in a moment, so the cards are carried out in two calls: `play`, and later `hide`.
    """

    def __init__(self, resolution: Resolution, schedule: Schedule, orders: Iterable[Order]) -> None:
        self._resolution = resolution
        self._schedule = schedule
        self._cards = [
            _PlayedCard(order, order.action, resolution.game.operation_of(order.action.serial))
            for order in orders
            if type(order.action) is Play and not resolution.skip_if_destroyed(order)
        ]
        # By a card's index, how it was judged. None is a void card.
        self._castings: dict[int, Casting | None] = {}

        # These facts about the units that play are noted now, before any card can change them.
        self._sector_by_unit: dict[str, str] = {}
        self._boxes_of_unable_units: set[Box] = set()
        self._bans: dict[Box, Spell] = {}
        for card in self._cards:
            if not card.order.on_form:
                self._note_unit(card.order)

    def _note_unit(self, order: Order) -> None:
        unit = self._resolution.units[order.unit]
        self._sector_by_unit[order.unit] = unit.at
        if not is_able_to(self._resolution, unit, "play"):
            self._boxes_of_unable_units.add(order.box)
        if ban := harshest_ban(self._resolution, order, "play"):
            self._bans[order.box] = ban

    def play(self) -> "PlayedCards":
        """Carry out every effect but hiding, and return this object."""
        moment = None  # It is made for the first card that is well written. Void ones change nothing before then.
        for index, card in enumerate(self._cards):
            if _is_judged_when_hiding(card.ability):
                continue
            self._castings[index] = None
            if self._void_if_badly_written(card):
                continue
            moment = moment or SimultaneousEffects(self._resolution)
            if casting := self._judge(card, moment.finder):
                self._castings[index] = casting
                moment.cast(casting, [effect for effect in casting.effects() if effect.kind != "hide"])
        if moment:
            moment.settle()
        return self

    def hide(self) -> None:
        """Carry out the effects that hide units."""
        moment = None
        for index, card in enumerate(self._cards):
            if "hide" not in card.ability.kinds:
                continue
            is_judged = index in self._castings
            if not is_judged and (self._resolution.skip_if_destroyed(card.order) or self._void_if_badly_written(card)):
                continue
            moment = moment or SimultaneousEffects(self._resolution)
            casting = self._castings[index] if is_judged else self._judge(card, moment.finder)
            if casting:
                moment.cast(casting, [effect for effect in casting.effects() if effect.kind == "hide"])

    def _void_if_badly_written(self, card: _PlayedCard) -> bool:
        """Return whether a card has a fault as it is written, and if so record that it is void."""
        is_able = card.order.box not in self._boxes_of_unable_units
        fault = self._schedule.fault_as_written(card.order, card.play, card.ability, able=is_able)
        if fault:
            self._resolution.void(card.order, fault, spoils=False)
        return fault is not None

    def _judge(self, card: _PlayedCard, finder: TargetFinder) -> Casting | None:
        """Record a well-written card as played and paid for, and return its casting. If it has a fault, void it."""
        resolution = self._resolution
        order, play, ability = card.order, card.play, card.ability
        casting = Casting.from_play(order.box, order.faction, ability, play, self._sector_by_unit.get(order.unit))
        if zone_problem_on(resolution.board, ability.zone):
            resolution.void(order, Fault.NO_GRID, spoils=False)
            return None
        fault = resolution.first_fault(order, self._faults_in_position(order, casting, finder))
        if not fault:
            fault = enforce_ban(resolution, order, self._bans.get(order.box))
        if fault:
            resolution.void(order, fault, spoils=False)
            return None

        if ability.tags.multi:
            resolution.named_targets.setdefault(play.serial, set()).update(casting.subjects())
        operation = resolution.game.state.cards[play.serial].operation
        resolution.record(steps.Played("war.O1", order.box, play, operation))
        pay(resolution, casting)
        return casting

    def _faults_in_position(self, order: Order, casting: Casting, finder: TargetFinder) -> Iterator[Fault]:
        """Yield the reasons why a card that is well written cannot be played here and now."""
        resolution = self._resolution
        ability = casting.ability
        lacks_fort = False
        is_out_of_reach = False
        if casting.sectors or "move" in ability.kinds:
            for effect in casting.effects():
                if self._lacks_fort(casting, effect):
                    lacks_fort = True
                for sector in _sectors_to_reach(casting, effect):
                    if not finder.reaches(casting, effect, sector, ignore_pieces=True):
                        is_out_of_reach = True
        if ability.tags.form and casting.centre and not finder.is_near(casting, casting.centre):
            is_out_of_reach = True

        if lacks_fort:
            yield Fault.NO_FORT
        if is_out_of_reach:
            yield Fault.OUT_OF_REACH
        used_subjects = resolution.named_targets.get(casting.play.serial)
        if used_subjects and not used_subjects.isdisjoint(casting.subjects()):
            yield Fault.STALE_SUBJECT
        if casting.cost > resolution.position.state.estates[order.faction].energy:
            yield Fault.NO_ENERGY

    def _lacks_fort(self, casting: Casting, effect: Effect) -> bool:
        """Return whether the effect is played on the fort of a sector that has none."""
        if effect.kind not in ("fort", "breach") or effect.target != "sector":
            return False
        position = self._resolution.position
        return any(position.fort_faction(sector) is None for sector in casting.sectors[: effect.count])


def _is_judged_when_hiding(ability: Ability) -> bool:
    """Return whether the card only hides, and is free. A card with a price is paid for in its turn with the others."""
    return ability.kinds == {"hide"} and not any(ability.tags.price)


def _sectors_to_reach(casting: Casting, effect: Effect) -> tuple[str, ...]:
    """Return the sectors named for this effect. The card is void if one of them is out of reach (X3)."""
    sectors = casting.sectors[: effect.count] if effect.target == "sector" else ()
    if effect.kind == "move":
        return (*sectors, casting.destination or "")
    if effect.kind == "carry":
        return sectors + casting.sectors[:1]
    return sectors
