"""Turns what a computer player has chosen to buy into deeds, within the limits of the economy (section E)."""

from collections import Counter
from typing import Protocol

from msgspec.structs import replace

from voevoda.war.rules.computer.situation import Situation, strength_of
from voevoda.war.rules.computer.treasury import Treasury
from voevoda.war.rules.computer.wares import Ware, price_of
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.enterprise_names import default_enterprise_name
from voevoda.war.rules.model.facts import Enterprise, Room
from voevoda.war.rules.model.goods import negated
from voevoda.war.rules.model.kinds import EnterpriseKind, Kind
from voevoda.war.rules.visibility.view import Token

_MOST_ENTERPRISES_IN_A_COUNTY = 5  # No rule limits them, but one raid burns them all.
_FAR_FROM_THE_FRONT = 4  # in links


class NewCodes(Protocol):
    """Gives out the codes of new things, as the master does at the counter."""

    def unit_code(self) -> str: ...

    def card_serial(self) -> str: ...

    def enterprise_id(self, county: str) -> str: ...


class Basket:
    """One faction's purchases of a turn. New units and cards join its situation, so that they get orders at once."""

    def __init__(self, situation: Situation, codes: NewCodes) -> None:
        self._situation = situation
        self.rules = situation.rules
        self._codes = codes
        self.treasury = Treasury(situation.report)
        self.deeds: list[deeds.FactionDeed] = [*self.treasury.cover_upkeep()]
        self._technologies = set(situation.report.technologies)
        self._rooms = dict(situation.report.rooms)
        self._enterprises = {code: list(situation.counties[code].enterprises) for code in situation.own_counties}
        # By kind of enterprise and by county, how many are not idle, and how many units were raised at them.
        self._working: dict[EnterpriseKind, Counter[str]] = {kind: Counter() for kind in self.rules.enterprises}
        self._raised: Counter[tuple[EnterpriseKind, str]] = Counter()
        self._card_makers: list[tuple[str, ...]] = []  # for each card that can still be made, what it may be
        for code, enterprises in self._enterprises.items():
            for enterprise in enterprises:
                self._count_in(code, enterprise)

    def _count_in(self, county: str, enterprise: Enterprise) -> None:
        turn = self._situation.turn
        if enterprise.idle_until >= turn:
            return
        self._working[enterprise.kind][county] += 1
        if enterprise.kind == "headquarters":
            cards_left = self.rules.settings.cards_per_headquarters - enterprise.cards_made_in(turn)
            self._card_makers += [enterprise.makes or tuple(self.rules.operations)] * cards_left

    # What must be bought first.

    def needs_of(self, ware: Ware) -> list[Ware] | None:
        """Return what must be bought before a ware, in order, or None if it cannot be had in this turn."""
        match ware.sort:
            case "unit":
                return self._needs_of_unit(self.rules.kinds[ware.key])
            case "upgrade":
                if not self._units_to_upgrade():
                    return None
                return [] if self._working["armoury"] else self._building("armoury")
            case "enterprise":
                return [] if self._sites_for(ware.key) else None
            case "technology":
                return None if ware.key in self._technologies else self._research_for(ware.key)[:-1]
            case "card":
                return self._needs_of_card(ware.key)

    def _needs_of_unit(self, kind: Kind) -> list[Ware] | None:
        if not kind.for_sale:
            return None
        research = self._research_for(kind.needs) if kind.needs else []
        if not kind.raised_at:
            return research if self._places_for(kind) else None
        room = self._rooms[kind.raised_at]
        if room.used < room.places:
            if self._places_for(kind):
                return research
            if self._working[kind.raised_at]:
                return None  # there will be a place in the next turn
        if room.used >= room.places + self.rules.places_in_one(kind.raised_at):
            return None
        building = self._building(kind.raised_at)
        return None if building is None else [*research, *building]

    def _needs_of_card(self, operation: str) -> list[Ware] | None:
        if any(operation in makes for makes in self._card_makers):
            return self._research_for(operation)
        if self._working["headquarters"] or not self.rules.settings.cards_per_headquarters:
            return None
        building = self._building("headquarters")
        return None if building is None else [*self._research_for(operation), *building]

    def _building(self, kind: EnterpriseKind) -> list[Ware] | None:
        return [Ware("enterprise", kind)] if self._sites_for(kind) else None

    def _research_for(self, technology: str) -> list[Ware]:
        """Return a technology after those that come before it, without the ones that are known."""
        if technology in self._technologies:
            return []
        earlier = [ware for key in self.rules.prerequisites.get(technology, ()) for ware in self._research_for(key)]
        return [*dict.fromkeys(earlier), Ware("technology", technology)]

    # Where things can go.

    def _places_for(self, kind: Kind) -> list[tuple[str, str]]:
        """Return each quiet sector in which a new unit can appear, with the county that would raise it (E1, E9)."""
        situation = self._situation
        counties = situation.own_counties
        if kind.raised_at:
            most = self.rules.settings.raises_a_turn
            working = self._working[kind.raised_at]
            counties = [
                code for code in working if not most or self._raised[kind.raised_at, code] < most * working[code]
            ]
        if kind.travels == "sea":
            places = [(sea, code) for code in counties for sea in situation.ways.seas_by(code)]
        else:
            places = [(code, code) for code in counties]
        return [(place, county) for place, county in places if place not in situation.stops]

    def _sites_for(self, kind: EnterpriseKind) -> list[str]:
        """Return the counties in which an enterprise could well be built. One that raises ships needs a coast."""
        situation = self._situation
        needs_coast = any(unit.raised_at == kind and unit.travels == "sea" for unit in self.rules.kinds.values())
        return [
            code
            for code, enterprises in self._enterprises.items()
            if len(enterprises) < _MOST_ENTERPRISES_IN_A_COUNTY
            and code not in situation.stops
            and situation.counties[code].pillage_due is None
            and (not needs_coast or not situation.stops.issuperset(situation.ways.seas_by(code)))
        ]

    def _depth_of(self, code: str) -> int:
        return min(self._situation.distances_to_front.get(code, _FAR_FROM_THE_FRONT), _FAR_FROM_THE_FRONT)

    def _units_to_upgrade(self) -> list[Token]:
        kinds = self.rules.kinds
        units = self._situation.units.values()
        return [unit for unit in units if kinds[unit.kind].upgrades and strength_of(unit) < kinds[unit.kind].strongest]

    # Buying.

    def buy(self, ware: Ware) -> None:
        """Buy a ware whose needs are met, and that the treasury can pay for."""
        self.deeds += self.treasury.pay(price_of(self.rules, ware))
        match ware.sort:
            case "unit":
                self._raise(ware.key)
            case "upgrade":
                self._upgrade()
            case "enterprise":
                self._build(ware.key)
            case "technology":
                self._technologies.add(ware.key)
                self.deeds.append(deeds.Research(self._situation.faction, ware.key))
            case "card":
                self._make_card(ware.key)

    def _raise(self, key: str) -> None:
        """Raise a unit as near to the front as it can be."""
        situation = self._situation
        kind = self.rules.kinds[key]
        places = self._places_for(kind)
        place, county = min(places, key=lambda place: self._depth_of(place[0]) + situation.dice.random())
        if kind.raised_at:
            self._raised[kind.raised_at, county] += 1
            room = self._rooms[kind.raised_at]
            self._rooms[kind.raised_at] = Room(room.used + 1, room.places)
        code = self._codes.unit_code()
        situation.units[code] = Token(code, situation.faction, key, place, strength=kind.weakest)
        self.treasury.expect(negated(self.rules.upkeep_of(key)))
        self.deeds.append(deeds.Raise(situation.faction, code, key, place))

    def _upgrade(self) -> None:
        """Strengthen a unit near the front, and one that captures if there is any."""
        situation = self._situation
        unit = min(
            self._units_to_upgrade(),
            key=lambda unit: (unit.kind not in situation.captors, self._depth_of(unit.at) + situation.dice.random()),
        )
        situation.units[unit.code] = replace(unit, strength=strength_of(unit) + 1)
        self.deeds.append(deeds.Upgrade(situation.faction, unit.code))

    def _build(self, kind: EnterpriseKind) -> None:
        """Build in a safe county. What raises units is put near the front, and all else far from it."""
        situation = self._situation

        def fitness(code: str) -> float:
            is_safe = situation.threats.get(code, 0) <= situation.counties[code].fort
            depth = -self._depth_of(code) if kind in self._rooms else self._depth_of(code)
            safety = _FAR_FROM_THE_FRONT if is_safe else 0
            return safety + depth - len(self._enterprises[code]) / 2 + situation.dice.random()

        county = max(self._sites_for(kind), key=fitness)
        name = default_enterprise_name(self.rules, kind, self._enterprises[county])
        enterprise = Enterprise(self._codes.enterprise_id(county), name, kind)
        self._enterprises[county].append(enterprise)
        self._count_in(county, enterprise)
        if room := self._rooms.get(kind):
            self._rooms[kind] = Room(room.used, room.places + self.rules.places_in_one(kind))
        self.treasury.expect(enterprise.income_under(self.rules))
        self.deeds.append(deeds.Build(situation.faction, county, enterprise.id, kind, name))

    def _make_card(self, operation: str) -> None:
        # The counter, too, uses the headquarters that can make the fewest operations (E3).
        self._card_makers.remove(min((makes for makes in self._card_makers if operation in makes), key=len))
        serial = self._codes.card_serial()
        self._situation.hand[serial] = operation
        self.deeds.append(deeds.MakeCard(self._situation.faction, serial, operation))
