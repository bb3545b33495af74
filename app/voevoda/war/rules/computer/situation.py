"""What a computer player makes of its report: who is where, how strong they may be, and what is worth having."""

from collections import defaultdict
from functools import cached_property
from random import Random
from statistics import fmean

from voevoda.war.rules.computer.styles import Temper
from voevoda.war.rules.computer.ways import Distances, Path, ways_of
from voevoda.war.rules.model.ability import Verb
from voevoda.war.rules.model.facts import SectorFinding, Spell, UnitFinding
from voevoda.war.rules.model.kinds import Kind, Travel, UnitKind
from voevoda.war.rules.visibility.view import Report, Token

_TURNS_A_FINDING_HOLDS = 3
# Of all the enemies that can reach a sector, the strongest stack counts whole, and the others by this share.
_SHARE_OF_LESSER_THREATS = 0.3

# What a county is worth, where a bare one is 1.
_WORTH_OF_ENTERPRISE = 0.5
_WORTH_OF_FORT = 0.8
_WORTH_OF_ENEMY_LOSS = 0.2
_WORTH_OF_NEARNESS = 0.25
_ENTERPRISES_UNSEEN = 0.6  # how many another faction's county is thought to have


def strength_of(unit: Token) -> int:
    """Return the strength of one of the faction's own units."""
    return unit.strength or 0


def _binds(spell: Spell, faction: str) -> bool:
    """Return whether a spell that a faction knows of is a ban on it (X10). Of others' it knows only those it feels."""
    return spell.effect.kind == "ban" and (spell.faction != faction or spell.effect.touches_own)


class Situation:
    """One faction's picture of the map as a turn opens. Its own units and cards grow as it buys more."""

    def __init__(self, report: Report, temper: Temper, dice: Random) -> None:
        self.report = report
        self.temper = temper
        self.dice = dice
        self.faction = report.faction
        view = report.view
        self.turn = view.turn
        self.rules = view.rules
        self.counties = view.counties
        self.ways = ways_of(view.board)
        self.is_wild = view.factions[self.faction].wild
        self.captors: set[UnitKind] = set() if self.is_wild else self.rules.captors

        self.units = {code: token for code, token in view.tokens.items() if token.faction == self.faction}
        self.hand = dict(report.operation_cards)  # the operation of each card, by serial
        self.own_counties = [code for code, county in self.counties.items() if county.holder == self.faction]

        # A faction with which a treaty is to begin is still an enemy, but is left alone.
        friends = {self.faction, *report.stances}
        treaties = [pact for pact in report.pacts if pact.stance != "war"]
        spared = {faction for pact in treaties for faction in (pact.one, pact.other)} - friends
        self.enemies = [token for token in view.tokens.values() if token.faction not in friends and not token.aboard]
        self.garrisons = self._guess_garrisons()  # the enemies' likely strength, by sector
        self.forts = {
            code: county.fort for code, county in self.counties.items() if county.fort and county.holder not in friends
        }
        self.off_limits = {code for code, county in self.counties.items() if county.holder in spared}
        self.off_limits |= {token.at for token in self.enemies if token.faction in spared}
        self._bans = [spell for spell in report.spells if _binds(spell, self.faction)]
        self.off_limits |= {code for ban in self._bans if ban.effect.verb == "enter" for code in ban.sectors}
        self.stops = {*self.garrisons, *self.forts, *self.off_limits}  # where no march may lead through
        self.targets = [
            code
            for code, county in self.counties.items()
            if county.holder not in friends and code not in self.off_limits
        ]
        self.open_land = [code for code in self.targets if code not in self.forts]
        self._paths: dict[tuple[str, Travel, int], dict[str, Path]] = {}

    def kind_of(self, unit: Token) -> Kind:
        return self.rules.kinds[unit.kind]

    def is_fighter(self, unit: Token) -> bool:
        """Return whether a unit is for taking or holding ground. Scouts, engines and most bluffs are not."""
        kind = self.kind_of(unit)
        return unit.kind in self.captors or (strength_of(unit) > 0 and not kind.reveals and not kind.machine)

    def is_banned_from(self, unit: Token, verb: Verb) -> bool:
        return any(ban.effect.verb == verb and (unit.code in ban.units or unit.at in ban.sectors) for ban in self._bans)

    def paths_of(self, unit: Token, moves: int | None = None) -> dict[str, Path]:
        """Return the way to each sector at which a unit can end this turn, or can be after so many moves."""
        kind = self.kind_of(unit)
        key = (unit.at, kind.travels, kind.actions if moves is None else moves)
        if key not in self._paths:
            self._paths[key] = self.ways.paths(*key, stops=self.stops)
        return self._paths[key]

    def random_factor(self) -> float:
        """Return a number near 1, so that things of about equal worth are chosen by chance."""
        return 0.85 + 0.3 * self.dice.random()

    # The enemy.

    def _guess_garrisons(self) -> dict[str, float]:
        garrisons: dict[str, float] = {}
        for enemy in self.enemies:
            garrisons[enemy.at] = garrisons.get(enemy.at, 0) + self.guess_strength(enemy)
        return garrisons

    def guess_strength(self, enemy: Token) -> float:
        """Return what scouting has lately told of a unit's strength, or else the usual strength of its kind."""
        return self.scouted_strengths.get(enemy.code, self._usual_strengths[enemy.kind])

    @cached_property
    def scouted_strengths(self) -> dict[str, float]:
        """The strengths that scouting has lately told, by unit."""
        return {
            finding.unit: finding.strength
            for finding in self.report.findings
            if isinstance(finding, UnitFinding) and self.turn - finding.turn <= _TURNS_A_FINDING_HOLDS
        }

    @cached_property
    def _usual_strengths(self) -> dict[UnitKind, float]:
        """Each kind's likely strength: much like the faction's own units', and a little like its range's middle."""
        own: dict[UnitKind, list[int]] = defaultdict(list)
        for unit in self.units.values():
            own[unit.kind].append(strength_of(unit))
        usual = {}
        for key, kind in self.rules.kinds.items():
            middle = (kind.weakest + kind.strongest) / 2
            usual[key] = (2 * fmean(own[key]) + middle) / 3 if key in own else middle
        return usual

    @cached_property
    def threats(self) -> dict[str, float]:
        """By sector, the strength that enemies who stand elsewhere may well bring there in this turn."""
        stacks: dict[tuple[str, UnitKind], float] = defaultdict(float)
        for enemy in self.enemies:
            stacks[enemy.at, enemy.kind] += self.guess_strength(enemy)
        comers: dict[str, list[float]] = defaultdict(list)
        for (place, key), strength in stacks.items():
            kind = self.rules.kinds[key]
            for code in self.ways.reach(place, kind.travels, kind.actions):
                if code != place:
                    comers[code].append(strength)
        threats = {}
        for code, strengths in comers.items():
            strongest = max(strengths)
            threats[code] = strongest + _SHARE_OF_LESSER_THREATS * (sum(strengths) - strongest)
        return threats

    @cached_property
    def is_threatened(self) -> bool:
        """Whether any enemy can reach one of the faction's counties or units in this turn."""
        return not self.threats.keys().isdisjoint([*self.own_counties, *(unit.at for unit in self.units.values())])

    def own_fort(self, code: str) -> int:
        """Return the strength of the fort that would fight for the faction in a sector."""
        county = self.counties.get(code)
        return county.fort if county and county.holder == self.faction else 0

    def defence_of(self, code: str, *, fort_counts: bool = True) -> float:
        """Return the strength that an attack on a sector must exceed."""
        fort = self.forts.get(code, 0) if fort_counts else 0
        return fort + self.garrisons.get(code, 0) * self.temper.margin

    @cached_property
    def distances_to_front(self) -> Distances:
        """How far each sector is, as the crow flies, from the nearest county that the faction could take."""
        return self.ways.distances(self.targets, "air")

    # What things are worth.

    @cached_property
    def scouted_sectors(self) -> dict[str, SectorFinding]:
        """The latest that scouting has told of each sector."""
        return {finding.sector: finding for finding in self.report.findings if isinstance(finding, SectorFinding)}

    def enterprises_in(self, code: str) -> float:
        """Return how many enterprises a county has, or is thought to have."""
        county = self.counties[code]
        if county.holder == self.faction:
            return len(county.enterprises)
        if code in self.scouted_sectors:
            return len(self.scouted_sectors[code].enterprises)
        return _ENTERPRISES_UNSEEN if county.holder else 0

    def worth_of(self, code: str) -> float:
        """Return what it is worth to take a county, or to keep one."""
        county = self.counties[code]
        worth = 1 + _WORTH_OF_ENTERPRISE * self.enterprises_in(code)
        if county.fort:
            worth += _WORTH_OF_FORT
        if county.holder == self.faction:
            return worth
        if county.holder:
            worth += _WORTH_OF_ENEMY_LOSS
        if code in self._borderland:
            worth += _WORTH_OF_NEARNESS
        return worth

    @cached_property
    def _borderland(self) -> set[str]:
        return {neighbour for code in self.own_counties for neighbour in self.ways.counties_by(code)}

    @cached_property
    def overseas_targets(self) -> list[str]:
        """The counties on a coast that the faction could take, and to which its own land gives no way."""
        by_land = self.ways.distances(self.own_counties, "land")
        return [code for code in self.targets if code not in by_land and self.ways.seas_by(code)]

    @cached_property
    def fighters_to_spare(self) -> int:
        """How many units that capture have no enemy, and no county of their own to take, on their side of the sea."""
        waiting = [unit.at for unit in self.units.values() if unit.kind in self.captors and unit.at in self.counties]
        spare = 0
        while waiting:
            landmass = self.ways.distances(waiting[:1], "land")
            fighters = [place for place in waiting if place in landmass]
            waiting = [place for place in waiting if place not in landmass]
            targets = [code for code in self.targets if code in landmass]
            is_at_war = any(self.counties[code].holder or code in self.stops for code in targets)
            if not is_at_war and len(targets) < len(self.targets):
                spare += max(0, len(fighters) - len(targets))
        return spare

    @cached_property
    def fort_to_besiege(self) -> str | None:
        """The nearest enemy fort to the faction's land. No chance enters, so a siege is kept up from turn to turn."""
        if self.is_wild or not self.forts:
            return None
        distances = self.ways.distances(self.own_counties, "land", avoided=self.forts)
        forts = [code for code in self.forts if code in distances and code not in self.off_limits]
        return min(forts, key=lambda code: (distances[code], self.defence_of(code)), default=None)
