"""Finds what a card reaches, on the position as one moment begins (O5, O6, X2, X3, Z2, Z5, Z7)."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.base.factions import NOBODY
from voevoda.war.rules.abilities.casting import Casting
from voevoda.war.rules.abilities.reach import zone_on_board
from voevoda.war.rules.abilities.spells import touches_faction
from voevoda.war.rules.abilities.travel import moves_by_zone
from voevoda.war.rules.model.ability import Ability, Effect, TargetSlots
from voevoda.war.rules.model.cards import Box, Play
from voevoda.war.rules.model.position import factions_in_the_open
from voevoda.war.rules.model.state import Game, Unit

# Stands in for a card's own effects where only its bare zone matters: an enemy's cell is in it, and no other piece's.
LOOK_FOR_ENEMIES = Effect("report", "zone", "enemy")

_ONE_UNIT = TargetSlots(units=1)


def fits_card(play: Play, ability: Ability, unit: str | None) -> bool:
    """Return whether the play names the kinds of thing that its card is played on.

    `unit` is the unit that plays, or None if the play is on the global form.
    """
    slots = ability.target_slots(play.price)
    is_on_form = unit is None
    if not any(slots):
        if is_on_form and ability.targets:
            return False
        return not play.sectors and play.units in ((), (unit,))
    if is_on_form and "self" in ability.targets:
        return False
    if slots.item and not play.item:
        return False
    if slots.enterprise and not play.enterprise:
        return False
    if "carry" in ability.kinds:
        has_recipient = unit or play.sectors or (play.units and slots.to_unit)
        if not has_recipient:
            return False
    return _units_fit(play.units, slots) and _sectors_fit(play.sectors, slots, is_on_form=is_on_form)


def _units_fit(units: tuple[str, ...], slots: TargetSlots) -> bool:
    fewest = 1 if slots.units else 0
    are_distinct = len(set(units)) == len(units)
    return are_distinct and fewest <= len(units) <= slots.most_units


def _sectors_fit(sectors: tuple[str, ...], slots: TargetSlots, *, is_on_form: bool) -> bool:
    fewest = 0
    # The target sector defaults to the centre, but the global form has no centre unless it names one.
    if slots.centre or (slots.sectors and is_on_form):
        fewest += 1
    if slots.destination:
        fewest += 1
    # A card for a single unit may have a sector written beside the unit.
    most = 1 if slots == _ONE_UNIT else slots.most_sectors
    return fewest <= len(sectors) <= most


class Targets(NamedTuple):
    """The codes of the units and the sectors that one effect lands on."""

    units: tuple[str, ...] = ()
    sectors: tuple[str, ...] = ()


class TargetFinder:
    """Says what cards reach at one moment.

    It keeps the units as they stood when it was made, so that no card of that moment changes another's targets (X1).
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self.units = dict(game.state.units)
        self._zone_cache: dict[object, set[str]] = {}

    @cached_property
    def _units_by_sector(self) -> dict[str, list[Unit]]:
        units = defaultdict(list)
        for unit in self.units.values():
            units[unit.at].append(unit)
        return units

    @cached_property
    def _blockers(self) -> dict[str, set[str]]:
        """By sector, the factions whose pieces block a zone's path there. Only on a grid do pieces block (Z7)."""
        if not self._game.board.grid:
            return {}
        return factions_in_the_open(self.units.values())

    def touches(self, effect: Effect, player: str, other: str | None) -> bool:
        """Return whether this effect of the faction `player` touches the faction `other`, which may be nobody."""
        return touches_faction(self._game.stances, effect.touches, player, other or NOBODY)

    def zone(self, casting: Casting, effect: Effect, *, see_through: str = "", ignore_pieces: bool = False) -> set[str]:
        """Return the sectors of the card's zone, for this effect. Pieces in the sector `see_through` do not block."""
        zone = casting.ability.zone
        centre = casting.centre
        assert zone is not None
        assert centre is not None
        # Even an effect on enemies applies at the centre, since they may share that sector.
        applies_at_centre = not effect.leads_out_of_centre
        key = (zone, centre, casting.faction, effect.touches, applies_at_centre, see_through, ignore_pieces)
        if key not in self._zone_cache:
            pieces = {} if ignore_pieces else self._pieces(effect, casting.faction, see_through)
            self._zone_cache[key] = zone_on_board(
                zone, self._game.board, centre, pieces, applies_at_centre=applies_at_centre
            )
        return self._zone_cache[key]

    def _pieces(self, effect: Effect, player: str, see_through: str) -> dict[str, bool]:
        """Return, for each sector that pieces block, whether a path that ends there takes it into the zone (Z2)."""
        at_war = self._game.stances.at_war
        return {
            sector: any(at_war(player, faction) or self.touches(effect, player, faction) for faction in factions)
            for sector, factions in self._blockers.items()
            if sector != see_through
        }

    def is_near(self, casting: Casting, sector: str) -> bool:
        """Return whether the sector is in or next to the faction's counties and units, if the card must be "near"."""
        if not casting.ability.tags.near:
            return True
        around = self._game.board.around({sector})
        counties = self._game.state.counties
        if any(code in counties and counties[code].holder == casting.faction for code in around):
            return True
        return any(unit.faction == casting.faction and unit.at in around for unit in self.units.values())

    def reaches(self, casting: Casting, effect: Effect, sector: str, *, ignore_pieces: bool = False) -> bool:
        """Return whether the effect reaches the sector: from the global form, from next door, or by its zone (X2)."""
        if casting.centre is None:
            return self.is_near(casting, sector)
        if casting.ability.zone is None:
            return sector == casting.centre or self._game.board.are_linked(casting.centre, sector)
        return sector in self.zone(casting, effect, ignore_pieces=ignore_pieces)

    def is_cut_off(self, casting: Casting, effect: Effect, sector: str) -> bool:
        """Return whether it is pieces that keep the sector out of the zone (X3).

        A sector that is out of reach even without them has made the card void, unless the master has allowed it.
        """
        if casting.ability.zone is None or casting.ability.tags.is_automatic:
            return False
        if self.reaches(casting, effect, sector):
            return False
        return self.reaches(casting, effect, sector, ignore_pieces=True)

    def _can_affect(self, effect: Effect, player: str, unit: Unit) -> bool:
        """Return whether the effect both sees and touches the unit (X3)."""
        is_seen = (
            unit.in_the_open
            or (unit.faction == player and effect.kind != "report")
            or (unit.hidden and effect.kind == "reveal")
        )
        return is_seen and self.touches(effect, player, unit.faction)

    def targets(self, casting: Casting, effect: Effect) -> Targets:
        """Return what the effect lands on. It is empty for an item or an enterprise, which their effects look for."""
        match effect.target:
            case "self" if casting.box.head in self.units:
                return Targets(units=(casting.box.head,))
            case "unit":
                return Targets(units=self._named_units(casting, effect))
            case "sector":
                named = tuple(dict.fromkeys(casting.sectors))[: effect.count]
                return Targets(sectors=tuple(code for code in named if not self.is_cut_off(casting, effect, code)))
            case "zone":
                return Targets(sectors=tuple(in_code_order(self.zone(casting, effect))))
        return Targets()

    def _named_units(self, casting: Casting, effect: Effect) -> tuple[str, ...]:
        """Return those of the named units that are meant for this effect, and that it finds within reach."""
        player = casting.faction
        codes = casting.play.units
        if casting.ability.names_both_sides:
            alive = (self.units[code] for code in codes if code in self.units)
            codes = tuple(unit.code for unit in alive if self.touches(effect, player, unit.faction))
        # An automatic card's units are the enemies who entered its zone, however many they are.
        if not casting.ability.tags.is_automatic:
            codes = codes[: effect.count]
        alive = (self.units[code] for code in codes if code in self.units)
        return tuple(
            unit.code
            for unit in alive
            if self._can_affect(effect, player, unit) and self.reaches(casting, effect, unit.at)
        )

    def units_among(self, targets: Targets, effect: Effect, player: str) -> list[Unit]:
        """Return, in code order, the target units, and those in the target sectors except for passengers."""
        codes = set(targets.units)
        for sector in targets.sectors:
            for unit in self._units_by_sector.get(sector, ()):
                if not unit.aboard and self._can_affect(effect, player, unit):
                    codes.add(unit.code)
        return [self.units[code] for code in in_code_order(codes) if code in self.units]


def zone_around(game: Game, ability: Ability, head: str, centre: str) -> set[str]:
    """Return the card's zone as it would be if this unit, or this global form, played the card at `centre` now."""
    if ability.zone is None:
        return set()
    finder = TargetFinder(game)
    finder.units.pop(head, None)  # the unit will have left where it stands, so it blocks nothing there
    casting = Casting(
        box=Box(head, 0),
        faction=game.faction_of(head),
        ability=ability,
        play=Play(""),
        price=0,
        centre=centre,
        sectors=(),
        destination=None,
    )
    sectors: set[str] = set()
    for effect in ability.zone_effects or [LOOK_FOR_ENEMIES]:
        if (effect.kind, effect.target) == ("travel", "self") and head in game.state.units:
            sectors |= moves_by_zone(game, head, centre, [ability.zone])
        else:
            sectors |= finder.zone(casting, effect)
    return sectors
