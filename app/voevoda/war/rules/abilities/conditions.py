"""Cards that nobody plays (A4, A5), and effects that last from earlier turns."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from voevoda.base.codes import code_key, in_code_order
from voevoda.war.rules.abilities.effects import REPEATED, Effects
from voevoda.war.rules.abilities.operations import pay
from voevoda.war.rules.abilities.reach import why_not_on
from voevoda.war.rules.abilities.targeting import Aim, Casting, Sights
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Ability, Condition, Effect, EffectKind
from voevoda.war.rules.model.cards import Box, Play, form_of
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.turn.resolution import Order, Resolution

_FOR_BATTLE: tuple[EffectKind, ...] = ("strength", "attack", "defence", "fort", "breach")


class _Watch(NamedTuple):
    owner: str
    serial: str
    faction: str
    ability: Ability


class Conditions:
    """Each card fires at most once a turn for each owner, so every chain ends."""

    def __init__(self, resolution: Resolution) -> None:
        self._resolution, game = resolution, resolution.game
        tied = ((serial, card) for serial, card in game.state.cards.items() if card.owners and not card.spent)
        watches = (
            _Watch(owner, serial, card.faction, game.operation_of(serial))
            for serial, card in (tied if game.rules.settings.abilities else ())
            for owner in game.owners_of(serial)
        )
        self._waiting = sorted(
            (one for one in watches if one.ability.tags.automatic and not why_not_on(game.board, one.ability.zone)),
            key=lambda one: (code_key(one.owner), code_key(one.serial)),
        )
        self._passives: list[Casting] = []
        self._seen = 0  # steps
        self._came_from = dict(game.state.came_from)

    def begin_turn(self) -> None:
        resolution, spells = self._resolution, self._resolution.position.state.spells
        if not spells and not self._waiting:
            return
        effects = Effects(resolution)
        for spell in sorted(spells, key=lambda spell: spell.effect.kind == "hide"):
            resolution.record(steps.Lingers("abilities.X4", spell))
            if spell.effect.kind in REPEATED:
                box, aim = Box(form_of(spell.faction), 0), Aim(spell.units, spell.sectors)
                effects.repeat(box, spell.faction, Play(spell.serial), spell.effect, aim)
        effects.settle()
        self._fire({one: () for one in self._waiting if one.ability.tags.passive or one.ability.tags.when == "turn"})
        self.react()

    def begin_battles(self) -> None:
        """A passive card's zone has gone with its owner."""
        if not self._passives:
            return
        effects = Effects(self._resolution)
        for casting in self._passives:
            at = self._resolution.units[casting.box.head].at
            there = Casting.of(casting.box, casting.faction, casting.ability, casting.play, at)
            effects.cast(there, [one for one in casting.effects() if one.kind in _FOR_BATTLE])

    def before_fighting(self, fighters: Callable[[], set[str]]) -> None:
        while keen := [one for one in self._waiting if one.ability.tags.when == "fights"]:
            fighting = fighters()
            if not (due := [one for one in keen if one.owner in fighting]):
                return
            self._fire(dict.fromkeys(due, ()))
            self.react()

    def react(self) -> None:
        """Fire what the steps since the last look have set off, then what that sets off, and so on."""
        done = self._resolution.steps
        while self._waiting and self._seen < len(done):
            news, self._seen = done[self._seen :], len(done)
            self._fire(self._set_off(news))

    def _set_off(self, news: list[steps.Step]) -> dict[_Watch, tuple[str, ...]]:
        """Each with the enemies who have entered its zone."""
        resolution, met = self._resolution, defaultdict[Condition | None, set[str]](set)
        legs = [leg for step in news if (leg := steps.leg_of(step))]
        for code, origin, to in legs:
            met["moves"].add(code)
            met["returns"].update([code] * (self._came_from.get(code) == to))
            self._came_from[code] = origin
        taken = {(step.county, step.faction) for step in news if isinstance(step, steps.Captured)}
        for step in news:
            if isinstance(step, steps.Stopped | steps.MetOnBorder):
                met["stopped"].add(step.unit if isinstance(step, steps.Stopped) else step.box.head)
            elif isinstance(step, steps.Battle):
                met["dies"].update(step.dead)
        for unit in resolution.units.values() if taken else ():
            if (unit.at, unit.faction) in taken and unit.in_the_open and unit.kind in resolution.game.rules.captors:
                met["captures"].add(unit.code)
        sights, due = Effects(resolution).sights, dict[_Watch, tuple[str, ...]]()
        for watch in self._waiting:
            when = watch.ability.tags.when
            if when == "enters" and (intruders := self._intruders(watch, legs, sights)):
                due[watch] = intruders
            elif watch.owner in met[when]:
                due[watch] = ()
        return due

    def _intruders(self, watch: _Watch, legs: Iterable[tuple[str, str, str]], sights: Sights) -> tuple[str, ...]:
        if (owner := sights.units.get(watch.owner)) is None:
            return ()
        casting = Casting.of(Box(watch.owner, 0), watch.faction, watch.ability, Play(watch.serial), owner.at)
        looking, found = Effect("report", "zone", "enemy"), set()
        for code, origin, to in legs:
            unit = sights.units.get(code)
            is_enemy = (
                unit and unit.in_the_open and unit.at == to and sights.touches(looking, watch.faction, unit.faction)
            )
            if (
                is_enemy
                and to in sights.zone(casting, looking)
                and origin not in sights.zone(casting, looking, past=to)
            ):
                found.add(code)
        return tuple(in_code_order(found))

    def _fire(self, due: dict[_Watch, tuple[str, ...]]) -> None:
        if not due:
            return
        resolution = self._resolution
        self._waiting = [one for one in self._waiting if one not in due]
        effects, castings = Effects(resolution), []
        for watch, intruders in due.items():
            if casting := self._judge(watch, intruders):
                castings.append(casting)
                later = ("hide", *_FOR_BATTLE * watch.ability.tags.passive)
                effects.cast(casting, [one for one in casting.effects() if one.kind not in later])
        effects.settle()
        effects = Effects(resolution)
        for casting in castings:
            effects.cast(casting, [one for one in casting.effects() if one.kind == "hide"])
        self._passives += [casting for casting in castings if casting.ability.tags.passive]

    def _judge(self, watch: _Watch, intruders: tuple[str, ...]) -> Casting | None:
        resolution, tags = self._resolution, watch.ability.tags
        order = Order(Box(watch.owner, 0), watch.faction, Play(watch.serial), Play(watch.serial))
        is_poor = tags.price[0] - watch.ability.discount > resolution.position.state.estates[watch.faction].energy
        ruled = Fault.BY_RULING if resolution.voided_by_master(order) else None
        if fault := ruled or resolution.first_fault(order, (is_poor, Fault.NO_ENERGY)):
            resolution.void(order, fault, spoils=False)
            return None
        play, at = Play.of(watch.serial, units=intruders), resolution.position.place_of(watch.owner)
        operation, rule = resolution.game.state.cards[watch.serial].operation, "A5" if tags.passive else "A4"
        resolution.record(steps.Fired(f"abilities.{rule}", order.box, watch.serial, operation, tags.when, at))
        pay(resolution, casting := Casting.of(order.box, watch.faction, watch.ability, play, at))
        return casting
