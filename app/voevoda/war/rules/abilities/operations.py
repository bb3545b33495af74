"""Judges the cards of one moment, takes their prices, and has their effects carried out (O5, O6, A1, A3)."""

from collections.abc import Iterable

from voevoda.war.rules.abilities.bans import ban_on, enforce
from voevoda.war.rules.abilities.effects import Effects
from voevoda.war.rules.abilities.reach import why_not_on
from voevoda.war.rules.abilities.spells import may
from voevoda.war.rules.abilities.targeting import Casting, Sights
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Play
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.turn.resolution import Order, Resolution
from voevoda.war.rules.turn.schedule import Schedule


def _waits_to_hide(ability: Ability) -> bool:
    """A price is paid in its turn with the others."""
    return ability.kinds == {"hide"} and not any(ability.tags.price)


class Operations:
    """Cards that take effect at one moment: each is judged on the position before any of them."""

    def __init__(self, resolution: Resolution, schedule: Schedule, orders: Iterable[Order]) -> None:
        self._resolution, self._schedule = resolution, schedule
        self._plays = [
            (order, order.action, resolution.game.operation_of(order.action.serial))
            for order in orders
            if isinstance(order.action, Play)
        ]
        by_units = [order for order, _play, _ability in self._plays if not order.on_form]
        self._places = {order.unit: resolution.units[order.unit].at for order in by_units}
        self._unable = {order.box for order in by_units if not may(resolution, resolution.units[order.unit], "play")}
        self._bans = {order.box: ban for order in by_units if (ban := ban_on(resolution, order, "play"))}
        self._castings: dict[int, Casting | None] = {}

    def play(self) -> "Operations":
        """All but what hides."""
        if not self._plays:
            return self
        effects = Effects(self._resolution)
        for index, (order, play, ability) in enumerate(self._plays):
            if not _waits_to_hide(ability):
                casting = self._castings[index] = self._judge(order, play, ability, effects.sights)
                if casting:
                    effects.cast(casting, [one for one in casting.effects() if one.kind != "hide"])
        effects.settle()
        return self

    def hide(self) -> None:
        if not any("hide" in ability.kinds for _order, _play, ability in self._plays):
            return
        effects = Effects(self._resolution)
        for index, (order, play, ability) in enumerate(self._plays):
            if "hide" in ability.kinds:
                is_judged = index in self._castings
                if casting := self._castings[index] if is_judged else self._judge(order, play, ability, effects.sights):
                    effects.cast(casting, [one for one in casting.effects() if one.kind == "hide"])

    def _judge(self, order: Order, play: Play, ability: Ability, sights: Sights) -> Casting | None:
        resolution = self._resolution
        if fault := self._schedule.fault_as_written(order, play, ability, able=order.box not in self._unable):
            resolution.void(order, fault, spoils=False)
            return None
        casting = Casting.of(order.box, order.faction, ability, play, self._places.get(order.unit))
        if fault := self._fault_of(order, casting, sights) or enforce(resolution, order, self._bans.get(order.box)):
            resolution.void(order, fault, spoils=False)
            return None
        if ability.tags.multi:
            resolution.subjects.setdefault(play.serial, set()).update(casting.subjects())
        resolution.record(steps.Played("war.O1", order.box, play, resolution.game.state.cards[play.serial].operation))
        pay(resolution, casting)
        return casting

    def _fault_of(self, order: Order, casting: Casting, sights: Sights) -> Fault | None:
        resolution, ability = self._resolution, casting.ability
        if why_not_on(resolution.board, ability.zone):
            return Fault.NO_GRID
        no_fort = out_of_reach = False
        for effect in casting.effects() if casting.sectors or "move" in ability.kinds else ():
            named = casting.sectors[: effect.count] if effect.target == "sector" else ()
            no_fort |= effect.kind in ("fort", "breach") and None in map(resolution.position.fort_faction, named)
            named += (casting.destination or "",) * (effect.kind == "move")
            named += casting.sectors[:1] * (effect.kind == "carry")
            out_of_reach |= not all(sights.reaches(casting, effect, code, empty=True) for code in named)
        if ability.tags.form and casting.centre:
            out_of_reach |= not sights.is_near(casting, casting.centre)
        used = resolution.subjects.get(casting.play.serial)
        return resolution.first_fault(
            order,
            (no_fort, Fault.NO_FORT),
            (out_of_reach, Fault.OUT_OF_REACH),
            (bool(used and not used.isdisjoint(casting.subjects())), Fault.STALE_SUBJECT),
            (casting.cost > resolution.position.state.estates[order.faction].energy, Fault.NO_ENERGY),
        )


def pay(resolution: Resolution, casting: Casting) -> None:
    """Where the master has allowed a card that it cannot afford, a faction pays all that it has."""
    if amount := min(casting.cost, resolution.position.state.estates[casting.faction].energy):
        resolution.record(steps.Paid("abilities.A1", casting.box, casting.faction, casting.play.serial, amount))
