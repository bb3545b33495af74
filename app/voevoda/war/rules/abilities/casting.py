"""One use of a card: what was named for it, what it costs, and what a repeat of it may not touch again (A1, A3)."""

from typing import NamedTuple

from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Ability, Effect
from voevoda.war.rules.model.cards import Box, Play
from voevoda.war.rules.turn.resolution import Resolution


class Casting(NamedTuple):
    """One use of a card, with the sectors that were named sorted into centre, targets and destination."""

    box: Box
    faction: str
    ability: Ability
    play: Play
    price: int
    centre: str | None  # None on a global form that names no centre
    sectors: tuple[str, ...]
    destination: str | None

    @classmethod
    def from_play(cls, box: Box, faction: str, ability: Ability, play: Play, at: str | None) -> "Casting":
        """Make the casting of a play that fits its card. `at` is where the unit that plays stands."""
        slots = ability.target_slots(play.price)
        sectors = play.sectors

        centre = at
        if slots.centre:
            centre = sectors[0]
            sectors = sectors[1:]

        destination = centre
        if slots.destination and sectors:
            destination = sectors[-1]
            sectors = sectors[:-1]

        if not sectors and centre and slots.sectors:
            sectors = (centre,)

        price = ability.tags.price[0] if play.price is None else play.price
        return cls(box, faction, ability, play, price, centre, sectors, destination)

    @property
    def cost(self) -> int:
        """The energy to be paid, which is the price less any discount."""
        return max(0, self.price - self.ability.discount)

    def effects(self) -> list[Effect]:
        """Return the card's effects as they work at the chosen price."""
        return [effect.at_price(self.price) for effect in self.ability.effects]

    def subjects(self) -> set[tuple[str, str]]:
        """Return what a repeat must not name again, each as its kind and its code (A3)."""
        play = self.play
        slots = self.ability.target_slots(self.price)
        if slots.item:
            return {("item", play.item or "")}
        if slots.enterprise:
            name = (play.enterprise or "").casefold()
            return {("enterprise", f"{self.sectors[0]} {name}")}
        named = {("unit", code) for code in play.units[: slots.units]}
        named |= {("sector", code) for code in self.sectors[: slots.sectors]}
        if named:
            return named
        if "self" in self.ability.targets:
            return {("unit", self.box.head)}
        return {("sector", self.centre or "")}


def pay(resolution: Resolution, casting: Casting) -> None:
    """Take the card's cost in energy (A1).

    Where the master has allowed a card that a faction cannot afford, the faction pays all that it has.
    """
    energy = resolution.position.state.estates[casting.faction].energy
    if amount := min(casting.cost, energy):
        resolution.record(steps.Paid("abilities.A1", casting.box, casting.faction, casting.play.serial, amount))


def claim_subject(resolution: Resolution, casting: Casting, effect: Effect, kind: str, code: str) -> bool:
    """Note that the effect touches this unit, sector or item, and return whether it may.

    It may not if another repeat of the card has already touched that subject in this turn (A3).
    """
    if not casting.ability.tags.multi:
        return True
    first_boxes = resolution.touched.setdefault((casting.play.serial, effect.kind), {})
    return first_boxes.setdefault((kind, code), casting.box) == casting.box
