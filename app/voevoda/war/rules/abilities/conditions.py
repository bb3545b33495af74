"""Fires the cards that nobody plays (A4, A5), and renews the effects that last from earlier turns (X4)."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from voevoda.base.codes import code_key, in_code_order
from voevoda.war.rules.abilities.casting import Casting, pay
from voevoda.war.rules.abilities.effects import RECURRING_KINDS, SimultaneousEffects, target_finder_now
from voevoda.war.rules.abilities.reach import zone_problem_on
from voevoda.war.rules.abilities.targeting import LOOK_FOR_ENEMIES, TargetFinder, Targets
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Ability, Condition, Effect, EffectKind
from voevoda.war.rules.model.cards import Box, Play, form_head_of
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.resolution import Order, Resolution

# A passive card lays these effects as the battles begin, and its others as the turn begins (A5).
_BATTLE_KINDS: tuple[EffectKind, ...] = ("strength", "attack", "defence", "fort", "breach")

# A unit that has entered a sector, the sector that it came from, and the one that it entered.
_Leg = tuple[str, str, str]


class _Trigger(NamedTuple):
    """A passive or conditional card together with one of the units that own it."""

    owner: str
    serial: str
    faction: str
    ability: Ability


# The triggers that are to fire, each with the enemies who have entered its zone, if that is its condition.
_DueTriggers = dict[_Trigger, tuple[str, ...]]


class AutomaticCards:
    """Watches the steps of one turn, and fires the passive and conditional cards when their time comes.

    Each card fires at most once a turn for each owner, so every chain of cards that set each other off ends.
    """

    def __init__(self, resolution: Resolution) -> None:
        self._resolution = resolution
        self._waiting = _triggers_of(resolution.game)  # those that have not yet fired in this turn
        self._passives: list[Casting] = []
        self._steps_seen = 0
        self._came_from = dict(resolution.game.state.came_from)

    def begin_turn(self) -> None:
        """Renew the effects from earlier turns, and then fire the cards that work as a turn begins (X1)."""
        if not self._resolution.position.state.spells and not self._waiting:
            return
        self._renew_spells()
        due: _DueTriggers = {
            trigger: ()
            for trigger in self._waiting
            if trigger.ability.tags.passive or trigger.ability.tags.when == "turn"
        }
        self._fire(due)
        self.react()

    def _renew_spells(self) -> None:
        resolution = self._resolution
        moment = SimultaneousEffects(resolution)
        hiding_last = sorted(resolution.position.state.spells, key=lambda spell: spell.effect.kind == "hide")
        for spell in hiding_last:
            resolution.record(steps.Lingers("abilities.X4", spell))
            if spell.effect.kind in RECURRING_KINDS:
                box = Box(form_head_of(spell.faction), 0)
                targets = Targets(spell.units, spell.sectors)
                moment.do_recurring(box, spell.faction, Play(spell.serial), spell.effect, targets)
        moment.settle()

    def begin_battles(self) -> None:
        """Lay the passive cards' changes to strength and forts, around where their owners now stand (A5)."""
        if not self._passives:
            return
        moment = SimultaneousEffects(self._resolution)
        for casting in self._passives:
            owner = self._resolution.units.get(casting.box.head)
            if owner is None:
                continue  # A card has destroyed it since the turn began.
            recentred = Casting.from_play(casting.box, casting.faction, casting.ability, casting.play, owner.at)
            moment.cast(recentred, [effect for effect in casting.effects() if effect.kind in _BATTLE_KINDS])

    def before_fighting(self, fighters: Callable[[], set[str]]) -> None:
        """Fire the cards whose owners are about to fight.

        A card may draw more units into battle, so `fighters` is asked for their codes anew after each round.
        """
        while candidates := [trigger for trigger in self._waiting if trigger.ability.tags.when == "fights"]:
            fighting = fighters()
            due: _DueTriggers = {trigger: () for trigger in candidates if trigger.owner in fighting}
            if not due:
                return
            self._fire(due)
            self.react()

    def react(self) -> None:
        """Fire what the steps since the last call have set off, then what that sets off, and so on."""
        all_steps = self._resolution.steps
        while self._waiting and self._steps_seen < len(all_steps):
            new_steps = all_steps[self._steps_seen :]
            self._steps_seen = len(all_steps)
            self._fire(self._set_off_by(new_steps))

    def _set_off_by(self, new_steps: list[steps.Step]) -> _DueTriggers:
        """Return the waiting triggers whose conditions these steps meet."""
        legs = [leg for step in new_steps if (leg := steps.leg_of(step))]
        units_by_condition = self._conditions_met(new_steps, legs)
        finder = target_finder_now(self._resolution)
        due: _DueTriggers = {}
        for trigger in self._waiting:
            condition = trigger.ability.tags.when
            if condition != "dies" and trigger.owner not in finder.units:
                continue  # Nothing else fires for a unit that is destroyed (X12).
            if condition == "enters":
                if intruders := _intruders(trigger, legs, finder):
                    due[trigger] = intruders
            elif trigger.owner in units_by_condition[condition]:
                due[trigger] = ()
        return due

    def _conditions_met(self, new_steps: list[steps.Step], legs: list[_Leg]) -> defaultdict[Condition | None, set[str]]:
        """Return, for each condition but "enters", the units that meet it. Note where each unit has come from."""
        units: defaultdict[Condition | None, set[str]] = defaultdict(set)
        for code, origin, destination in legs:
            units["moves"].add(code)
            if self._came_from.get(code) == destination:
                units["returns"].add(code)
            self._came_from[code] = origin
        captures = set()
        for step in new_steps:
            if isinstance(step, steps.Stopped):
                units["stopped"].add(step.unit)
            elif isinstance(step, steps.MetOnBorder):
                units["stopped"].add(step.box.head)
            elif isinstance(step, steps.Battle):
                units["dies"].update(step.dead)
            elif isinstance(step, steps.Destroyed):
                units["dies"].add(step.unit)
            elif isinstance(step, steps.Captured):
                captures.add((step.county, step.faction))
        if captures:
            captor_kinds = self._resolution.game.rules.captors
            for unit in self._resolution.units.values():
                if (unit.at, unit.faction) in captures and unit.in_the_open and unit.kind in captor_kinds:
                    units["captures"].add(unit.code)
        return units

    def _fire(self, due: _DueTriggers) -> None:
        """Carry out these cards together, with the hiding last (X1)."""
        if not due:
            return
        self._waiting = [trigger for trigger in self._waiting if trigger not in due]

        moment = SimultaneousEffects(self._resolution)
        castings = []
        for trigger, intruders in due.items():
            if casting := self._judge(trigger, intruders):
                castings.append(casting)
                moment.cast(casting, _immediate_effects(casting))
        moment.settle()

        hiding = SimultaneousEffects(self._resolution)
        for casting in castings:
            hiding.cast(casting, [effect for effect in casting.effects() if effect.kind == "hide"])
        self._passives += [casting for casting in castings if casting.ability.tags.passive]

    def _judge(self, trigger: _Trigger, intruders: tuple[str, ...]) -> Casting | None:
        """Record the card as fired and paid for, and return its casting. If it has a fault, void it instead."""
        resolution = self._resolution
        tags = trigger.ability.tags
        box = Box(trigger.owner, 0)
        play = Play(trigger.serial)
        order = Order(box, trigger.faction, action=play, written=play, unit=box.head, on_form=False)
        if fault := self._fault_of(order, trigger.ability):
            resolution.void(order, fault, spoils=False)
            return None

        sector = resolution.position.place_of(trigger.owner)
        operation = resolution.game.state.cards[trigger.serial].operation
        rule = "abilities.A5" if tags.passive else "abilities.A4"
        resolution.record(steps.Fired(rule, box, trigger.serial, operation, tags.when, sector))
        play = Play.of(trigger.serial, units=intruders)
        casting = Casting.from_play(box, trigger.faction, trigger.ability, play, sector)
        pay(resolution, casting)
        return casting

    def _fault_of(self, order: Order, ability: Ability) -> Fault | None:
        resolution = self._resolution
        if resolution.voided_by_master(order):
            return Fault.BY_RULING
        cost = ability.tags.price[0] - ability.discount
        energy = resolution.position.state.estates[order.faction].energy
        if cost > energy and not resolution.forgives(order, Fault.NO_ENERGY):
            return Fault.NO_ENERGY
        return None


def _triggers_of(game: Game) -> list[_Trigger]:
    """Return a trigger for each living owner of each automatic card, in the order in which they fire."""
    if not game.rules.settings.abilities:
        return []
    triggers = []
    for serial, card in game.state.cards.items():
        if not card.owners or card.spent:
            continue
        for owner in game.owners_of(serial):
            ability = game.operation_of(serial)
            if ability.tags.is_automatic and not zone_problem_on(game.board, ability.zone):
                triggers.append(_Trigger(owner, serial, card.faction, ability))
    return sorted(triggers, key=lambda trigger: (code_key(trigger.owner), code_key(trigger.serial)))


def _immediate_effects(casting: Casting) -> list[Effect]:
    """Return the effects that work as soon as the card fires: not its hiding, nor a passive's changes for battle."""
    effects = [effect for effect in casting.effects() if effect.kind != "hide"]
    if casting.ability.tags.passive:
        return [effect for effect in effects if effect.kind not in _BATTLE_KINDS]
    return effects


def _intruders(trigger: _Trigger, legs: Iterable[_Leg], finder: TargetFinder) -> tuple[str, ...]:
    """Return the enemies in the open who have entered the card's zone from outside, by these legs (A4)."""
    owner = finder.units[trigger.owner]
    box = Box(trigger.owner, 0)
    casting = Casting.from_play(box, trigger.faction, trigger.ability, Play(trigger.serial), owner.at)
    intruders = set()
    for code, origin, destination in legs:
        unit = finder.units.get(code)
        if unit is None or not unit.in_the_open or unit.at != destination:
            continue
        if not finder.touches(LOOK_FOR_ENEMIES, trigger.faction, unit.faction):
            continue
        if destination not in finder.zone(casting, LOOK_FOR_ENEMIES):
            continue
        # The unit itself may now block the path to where it stood, which must not count as its coming from outside.
        if origin not in finder.zone(casting, LOOK_FOR_ENEMIES, see_through=destination):
            intruders.add(code)
    return tuple(in_code_order(intruders))
