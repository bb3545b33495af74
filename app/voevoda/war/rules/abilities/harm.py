"""Weakens and destroys the units that the cards of one moment strike (X12, X13)."""

from collections import defaultdict
from collections.abc import Iterable

from voevoda.base.codes import in_code_order
from voevoda.war.rules.abilities.casting import Casting, claim_subject
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Effect
from voevoda.war.rules.model.state import Unit
from voevoda.war.rules.turn.resolution import Resolution


class Harm:
    """Collects the blows of one moment, and then deals them all at once.

    So two units can destroy each other, and no card's place in the order saves or dooms anyone.
    """

    def __init__(self, resolution: Resolution) -> None:
        self._resolution = resolution
        # By unit, the serials of the cards that destroy it, and of those that weaken it.
        self._destroyers: dict[str, set[str]] = defaultdict(set)
        self._weakeners: dict[str, set[str]] = defaultdict(set)
        self._strength_lost: dict[str, int] = defaultdict(int)  # by unit

    def strike(self, casting: Casting, effect: Effect, units: Iterable[Unit]) -> None:
        """Plan what a "destroy" or a "weaken" effect does to these units."""
        if self._resolution.spares_units:
            return
        for unit in units:
            if not claim_subject(self._resolution, casting, effect, "unit", unit.code):
                continue
            if effect.kind == "destroy":
                self._destroyers[unit.code].add(casting.play.serial)
            else:
                self._weakeners[unit.code].add(casting.play.serial)
                self._strength_lost[unit.code] -= effect.amount

    def carry_out(self) -> None:
        """Record who is weakened and lives, and then who is destroyed."""
        if not self._destroyers and not self._weakeners:
            return
        resolution = self._resolution
        units = resolution.units
        deaths = self._deaths()
        for code in in_code_order(self._weakeners.keys() - deaths.keys()):
            unit = units[code]
            strength = unit.strength - self._strength_lost[code]
            serials = tuple(in_code_order(self._weakeners[code]))
            resolution.record(steps.Weakened("abilities.X13", code, unit.at, unit.strength, strength, serials))
        # Passengers go first, so that none is ever aboard a fleet that is gone.
        for code in sorted(in_code_order(deaths), key=lambda code: units[code].aboard is None):
            resolution.record_deaths(deaths[code])

    def _deaths(self) -> dict[str, steps.Destroyed]:
        """Return, by unit, the step for each that is destroyed, is left with no strength, or sinks with its fleet."""
        units = self._resolution.units
        deaths = {}
        for code, lost in self._strength_lost.items():
            if lost >= units[code].strength:
                serials = tuple(in_code_order(self._weakeners[code]))
                deaths[code] = steps.Destroyed("abilities.X13", code, units[code].at, "weakness", serials)
        for code, destroyers in self._destroyers.items():
            serials = tuple(in_code_order(destroyers))
            deaths[code] = steps.Destroyed("abilities.X12", code, units[code].at, "card", serials)
        for fleet, passenger in self._resolution.position.passengers.items():
            if fleet in deaths and passenger not in deaths:
                deaths[passenger] = steps.Destroyed("abilities.X12", passenger, units[fleet].at, "fleet", serials=())
        return deaths
