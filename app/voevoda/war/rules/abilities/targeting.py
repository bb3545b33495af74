"""What a card reaches (O5, O6, Z2, Z5, Z7), on the position as one moment begins."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.base.factions import NOBODY
from voevoda.war.rules.abilities.reach import on_board
from voevoda.war.rules.abilities.spells import touches
from voevoda.war.rules.model.ability import Ability, Effect, Wants
from voevoda.war.rules.model.cards import Box, Play
from voevoda.war.rules.model.state import Game, Unit


class Casting(NamedTuple):
    """One use of a card, with what was named sorted into its places."""

    box: Box
    faction: str
    ability: Ability
    play: Play
    price: int
    centre: str | None  # None on a global form that names none
    sectors: tuple[str, ...]
    destination: str | None

    @classmethod
    def of(cls, box: Box, faction: str, ability: Ability, play: Play, at: str | None) -> "Casting":
        """The play must fit the card. `at` is where its unit stands."""
        wants, named = ability.wants(play.price), play.sectors
        centre, named = (named[0], named[1:]) if wants.centre else (at, named)
        destination, named = (named[-1], named[:-1]) if wants.destination and named else (centre, named)
        sectors = named or ((centre,) if centre and wants.sectors else ())
        price = ability.tags.price[0] if play.price is None else play.price
        return cls(box, faction, ability, play, price, centre, sectors, destination)

    @property
    def cost(self) -> int:
        return max(0, self.price - self.ability.discount)

    def effects(self) -> list[Effect]:
        return [effect.at_price(self.price) for effect in self.ability.effects]

    def subjects(self) -> set[tuple[str, str]]:
        """What a repeat must not name again (A3)."""
        play, wants = self.play, self.ability.wants(self.price)
        if wants.item:
            return {("item", play.item or "")}
        if wants.enterprise:
            return {("enterprise", f"{self.sectors[0]} {(play.enterprise or '').casefold()}")}
        named = {("unit", code) for code in play.units[: wants.units]}
        named |= {("sector", code) for code in self.sectors[: wants.sectors]}
        if "self" in self.ability.targets and not named:
            return {("unit", self.box.head)}
        return named or {("sector", self.centre or "")}


def fits(play: Play, ability: Ability, unit: str | None) -> bool:
    """Whether it names the kinds of thing that its card is played on. With no unit it is on the global form."""
    wants, units, sectors = ability.wants(play.price), play.units, play.sectors
    if not any(wants):
        return not sectors and units in ((), (unit,)) and (unit is not None or not ability.targets)
    least = wants.centre + wants.destination + bool(wants.sectors and unit is None and not wants.centre)
    has_recipient = bool(unit or sectors or (units and wants.to_unit))
    return (
        (unit is not None or "self" not in ability.targets)
        and bool(wants.units) <= len(set(units)) == len(units) <= wants.most_units
        and least <= len(sectors) <= max(wants.most_sectors, wants == Wants(units=1))
        and (bool(play.item) or not wants.item)
        and (bool(play.enterprise) or not wants.enterprise)
        and (has_recipient or "carry" not in ability.kinds)
    )


class Aim(NamedTuple):
    units: tuple[str, ...] = ()
    sectors: tuple[str, ...] = ()


class Sights:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.units = dict(game.state.units)
        self._zones: dict[object, set[str]] = {}

    @cached_property
    def by_sector(self) -> dict[str, list[Unit]]:
        found = defaultdict(list)
        for unit in self.units.values():
            found[unit.at].append(unit)
        return found

    @cached_property
    def _pieces(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for unit in self.units.values() if self._game.board.grid else ():
            if unit.in_the_open:
                found[unit.at].add(unit.faction)
        return found

    @cached_property
    def _near(self) -> dict[str, set[str]]:
        state = self._game.state
        own: dict[str, set[str]] = {faction: set() for faction in state.factions}
        for unit in self.units.values():
            own[unit.faction].add(unit.at)
        for code, county in state.counties.items():
            if county.holder:
                own[county.holder].add(code)
        return {faction: self._game.board.around(sectors) for faction, sectors in own.items()}

    def touches(self, effect: Effect, player: str, other: str | None) -> bool:
        return touches(self._game.stances, effect.touches, player, other or NOBODY)

    def zone(self, casting: Casting, effect: Effect, *, past: str = "", empty: bool = False) -> set[str]:
        """`past` is a sector whose pieces do not block, and `empty` says that none do."""
        zone, centre, player = casting.ability.zone, casting.centre, casting.faction
        assert zone is not None and centre is not None  # noqa: PT018
        applies = (effect.kind, effect.target) != ("move", "self")  # enemies may share its sector
        key = zone, centre, player, effect.touches, applies, past, empty
        if key not in self._zones:
            at_war = self._game.stances.at_war
            pieces = {
                code: any(at_war(player, one) or self.touches(effect, player, one) for one in factions)
                for code, factions in self._pieces.items()
                if not empty and code != past
            }
            self._zones[key] = on_board(zone, self._game.board, centre, pieces, applies_at_centre=applies)
        return self._zones[key]

    def is_near(self, casting: Casting, sector: str) -> bool:
        return not casting.ability.tags.near or sector in self._near[casting.faction]

    def reaches(self, casting: Casting, effect: Effect, sector: str, *, empty: bool = False) -> bool:
        if casting.centre is None:
            return self.is_near(casting, sector)
        if casting.ability.zone is None:
            return sector == casting.centre or self._game.board.linked(casting.centre, sector)
        return sector in self.zone(casting, effect, empty=empty)

    def is_cut_off(self, casting: Casting, effect: Effect, sector: str) -> bool:
        """By pieces. One that is out of reach without them has made the card void, unless the master has allowed it."""
        if casting.ability.zone is None or casting.ability.tags.automatic:
            return False
        return not self.reaches(casting, effect, sector) and self.reaches(casting, effect, sector, empty=True)

    def _finds(self, effect: Effect, player: str, unit: Unit) -> bool:
        is_seen = unit.in_the_open or (unit.faction == player and effect.kind != "report")
        is_seen |= effect.kind == "reveal" and unit.hidden
        return is_seen and self.touches(effect, player, unit.faction)

    def aim(self, casting: Casting, effect: Effect) -> Aim:
        match effect.target:
            case "self":
                return Aim(units=(casting.box.head,) * (casting.box.head in self.units))
            case "unit":
                named = casting.play.units
                if casting.ability.names_both_sides:
                    known = (self.units[code] for code in named if code in self.units)
                    named = tuple(one.code for one in known if self.touches(effect, casting.faction, one.faction))
                named = named[: None if casting.ability.tags.automatic else effect.count]
                there = (self.units[code] for code in named if code in self.units)
                found = (one for one in there if self._finds(effect, casting.faction, one))
                return Aim(units=tuple(one.code for one in found if self.reaches(casting, effect, one.at)))
            case "sector":
                named = tuple(dict.fromkeys(casting.sectors))[: effect.count]
                return Aim(sectors=tuple(code for code in named if not self.is_cut_off(casting, effect, code)))
            case "zone":
                return Aim(sectors=tuple(in_code_order(self.zone(casting, effect))))
        return Aim()

    def units_at(self, aim: Aim, effect: Effect, player: str) -> list[Unit]:
        """Those named, and those in its sectors but for passengers."""
        there = {
            unit.code
            for sector in aim.sectors
            for unit in self.by_sector.get(sector, ())
            if not unit.aboard and self._finds(effect, player, unit)
        }
        return [self.units[code] for code in in_code_order({*there, *aim.units}) if code in self.units]


def zone_around(game: Game, ability: Ability, head: str, centre: str) -> set[str]:
    """As it would be if this unit, or global form, played the card there now."""
    if ability.zone is None:
        return set()
    (sights := Sights(game)).units.pop(head, None)
    casting = Casting(Box(head, 0), game.faction_of(head), ability, Play(""), 0, centre, (), None)
    effects = ability.zone_effects or [Effect("report", "zone", "enemy")]
    return set[str]().union(*(sights.zone(casting, effect) for effect in effects))
