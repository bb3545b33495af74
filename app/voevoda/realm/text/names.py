"""What things are called, as far as a view knows them, and how numbers and cells are written."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import groupby, pairwise

from voevoda.base.factions import Faction
from voevoda.base.language import _, current_language
from voevoda.realm.rules.economy.accounts import PEOPLE
from voevoda.realm.rules.model.goods import total_of
from voevoda.realm.rules.model.planet import WAYS, Cell
from voevoda.realm.rules.model.rules import COINS, FOOD, Definition, Goods, Rules
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import Building, Caravan, City, Force, Mover, Record, Ship, Spy, State, Unit
from voevoda.realm.rules.orders.words import WORD_LISTS

_WAY_BY_OFFSET = {offset: key for key, offset in WAYS.items()}
_MOST_CARAVANS_LISTED = 2
_RECORDS_WITH_NAMES = (City, Building, Force, Spy)


def format_number(value: Fraction | float, *, signed: bool = False) -> str:
    """Return a number with up to two decimals. If it is `signed`, one above zero has a plus."""
    digits = f"{abs(float(value)):.2f}".rstrip("0").rstrip(".")
    if digits == "0":
        return digits
    if current_language() == "ru":
        digits = digits.replace(".", ",")
    if value < 0:
        return f"−{digits}"
    return f"+{digits}" if signed else digits


def format_percent(share: Fraction | float) -> str:
    """Return a share of 1 in per cent, with up to one decimal."""
    return f"{format_number(round(100 * float(share), 1))}%"


def format_cell(at: Cell) -> str:
    """Return a cell as it is written in orders and reports."""
    return f"{at[0]},{at[1]}"


def order_word(among: str, key: str) -> str:
    """Return a word from one of the lists that orders choose among, such as "tactic", as it is written in orders."""
    return str(WORD_LISTS[among][key])


def way_name(key: str) -> str:
    """Return a point of the compass. Russian has it in small letters, because a capital З looks like 3."""
    if current_language() == "ru":
        return WORD_LISTS["way"][key].ru.lower()
    return order_word("way", key)


def level_name(level: int) -> str:
    """Return the name of a level of experience. The lowest is 1."""
    return (_("green"), _("trained"), _("regular"), _("veteran"), _("crack"), _("elite"))[level - 1]


def title_name(title: int) -> str:
    """Return a leader's title, or nothing for 0."""
    return ("", _("Duke"), _("King"), _("Emperor"))[title]


def branch_name(branch: str) -> str:
    """Return the name of a branch of science."""
    return {
        "natural": _("Natural"),
        "social": _("Social"),
        "economic": _("Economic"),
        "engineering": _("Engineering"),
        "military": _("Military"),
        "navy": _("Navy"),
    }[branch]


def yield_name(key: str) -> str:
    """Return the name of one of the four things that land yields."""
    return {"food": _("food"), "production": _("production"), "money": _("money"), "science": _("science")}[key]


def kind_name(letter: str) -> str:
    """Return the kind of thing whose code begins with this letter."""
    return {
        "C": _("city"),
        "B": _("building"),
        "A": _("army"),
        "F": _("fleet"),
        "U": _("unit"),
        "S": _("ship"),
        "K": _("caravan"),
        "X": _("spy"),
        "O": _("offer"),
        "T": _("route"),
    }[letter]


def as_faction(state: State) -> Faction:
    """Return a state's name, colour and emblem, in the record that shields and charts are drawn from."""
    return Faction(state.code, state.name, state.colour, state.emblem)


class Names:
    """Turns codes and keys into the names that one reader knows them by."""

    def __init__(self, view: View, *earlier: View | None) -> None:
        """The earlier views give names to things that are gone."""
        self.view = view
        self.rules = view.rules
        self.survey = Survey(view)
        self._gone_by = view.gone_by
        self._surveys = [self.survey, *(Survey(earlier_view) for earlier_view in earlier if earlier_view)]

    # Things that have codes

    def state(self, code: str) -> str:
        """Return a state's name with its number, or only its number if the reader has not met it."""
        for survey in self._surveys:
            if state := survey.world.states.get(code):
                return f"{state.name} ({code})"
        return _("state {number}", number=code)

    def thing(self, code: str) -> str:
        """Return the name or the kind of a city, a force or the like. Its code follows, since orders need that."""
        if not code:
            return ""
        record = self._find(code)
        if isinstance(record, _RECORDS_WITH_NAMES) and record.name:
            return f"{record.name} {code}"
        if isinstance(record, Building):
            return f"{self.building(record.kind)} {code}"
        return f"{kind_name(code[0])} {code}"

    def city(self, code: str) -> str:
        """Return a city's name and code, or only the code if the reader knows of no such city."""
        return self.thing(code) if self._find(code) else code

    def _find(self, code: str) -> Record | None:
        for survey in self._surveys:
            if record := survey.find(code):
                return record
        return None

    # Definitions of the rules data

    def _name_in(self, catalogue_of: Callable[[Rules], Mapping[str, Definition]], key: str) -> str:
        """Return a definition's name, or its key if the rules of no view have it."""
        for survey in self._surveys:
            if definition := catalogue_of(survey.rules).get(key):
                return str(definition.name)
        return key

    def building(self, key: str) -> str:
        return self._name_in(lambda rules: rules.buildings, key)

    def technology(self, key: str) -> str:
        return self._name_in(lambda rules: rules.technologies, key)

    def improvement(self, key: str) -> str:
        return self._name_in(lambda rules: rules.improvements, key)

    def ground(self, key: str) -> str:
        """Return the name of a terrain or of a resource."""
        if key in self.rules.terrains:
            return self._name_in(lambda rules: rules.terrains, key)
        return self._name_in(lambda rules: rules.resources, key)

    def item(self, key: str) -> str:
        """Return the name of an item, or of food, coins or people, in small letters."""
        if key == FOOD:
            return _("food")
        if key == COINS:
            return _("coins")
        if key == PEOPLE:
            return _("people")
        return self._name_in(lambda rules: rules.items, key).lower()

    def goods(self, goods: Goods, *, signed: bool = False) -> str:
        """Return a list of goods with their amounts."""
        if not goods:
            return _("nothing")
        return ", ".join(f"{self.item(key)} {format_number(amount, signed=signed)}" for key, amount in goods.items())

    def buildings(self, keys: Iterable[str]) -> str:
        """Return a list of kinds of building, with a count for each that is repeated."""
        parts = []
        for key, count in Counter(keys).items():
            name = self.building(key)
            parts.append(f"{name} ×{count}" if count > 1 else name)
        return ", ".join(parts)

    # Forces

    def route(self, start: Cell, cells: Iterable[Cell]) -> str:
        """Return a route as MOVE takes it, such as "3N NE"."""
        offsets = (self.view.planet.offset(origin, end) for origin, end in pairwise((start, *cells)))
        parts = []
        for offset, run in groupby(offsets):
            way = way_name(_WAY_BY_OFFSET[offset])
            count = len(list(run))
            parts.append(f"{count}{way}" if count > 1 else way)
        return " ".join(parts)

    def describe_members(self, force: Force, *, sums_caravans: bool = False) -> list[str]:
        """Return a line for each of a force's members. A ship's cargo stands under the ship.

        With `sums_caravans`, an army's many caravans share one line.
        """
        members = self.survey.members_of(force)
        caravans = [member for member in members if isinstance(member, Caravan)]
        if sums_caravans and len(caravans) > _MOST_CARAVANS_LISTED:
            goods = total_of(caravan.goods for caravan in caravans)
            summary = f"{kind_name('K')} ×{len(caravans)}" + (f": {self.goods(goods)}" if goods else "")
            return [*map(self.describe_member, self.survey.units_in(force)), summary]
        lines = []
        for member in members:
            lines.append(self.describe_member(member))
            if isinstance(member, Ship):
                lines += [f"↳ {self.describe_member(cargo)}" for cargo in self.survey.cargo_of(member)]
        return lines

    def describe_member(self, member: Unit | Ship | Caravan | Spy) -> str:
        """Return a member's code, with all that is known of it."""
        match member:
            case Spy():
                return self.thing(member.code)
            case Caravan():
                facts = self._caravan_facts(member)
            case Ship():
                facts = self._ship_facts(member)
            case Unit():
                facts = self._unit_facts(member)
        return f"{member.code}: " + ", ".join(filter(None, facts))

    def _caravan_facts(self, caravan: Caravan) -> list[str]:
        facts = [kind_name("K")]
        if caravan.goods:
            facts.append(self.goods(caravan.goods))
        return facts

    def _ship_facts(self, ship: Ship) -> list[str]:
        hull = self.rules.items[ship.hull]
        facts = [
            self.item(ship.hull),
            _("crew {count}", count=f"{ship.people}/{hull.crew}"),
            _("hit points {count}", count=f"{ship.hits}/{hull.hits}"),
        ]
        if ship.weapon:
            facts.append(self.goods({ship.weapon: ship.weapons}))
            facts.append(level_name(self.rules.level(ship.xp)))
        return facts

    def _unit_facts(self, unit: Unit) -> list[str]:
        facts = [self.goods({PEOPLE: unit.people}), *map(self.item, unit.equipment)]
        if unit.goods:
            facts.append(_("colonists"))
        if unit.task:
            facts.append(f"→ {self.improvement(unit.task)}")
        if unit.site:
            facts.append(_("will found a city at {cell}", cell=format_cell(unit.site)))
        if unit.weapon:
            facts.append(level_name(self.rules.level(unit.xp)))
        return facts

    # Cells

    def describe_land(self, at: Cell) -> str:
        """Return a cell with all that is known of its terrain, its improvements and its resource."""
        survey = self.survey
        if not survey.planet.is_known(at):
            return format_cell(at)
        parts = [self.ground(survey.terrain_key(at)), *map(self.improvement, survey.improvements_at(at))]
        if deposit := survey.deposit_at(at):
            parts.append(f"{self.ground(deposit.kind)} {format_number(deposit.productivity, signed=True)}")
        return f"{format_cell(at)}: {', '.join(parts)}"

    def things_at(self, at: Cell) -> list[City | Mover]:
        """Return the city, the forces and the spies that are known to be in a cell."""
        movers: list[Mover] = [*self.survey.forces_at(at), *self.survey.spies_at(at)]
        city = self.survey.city_at(at)
        return [city, *movers] if city else [*movers]

    def describe_cell(self, at: Cell) -> str:
        """Return a line on a cell's ground, and one for each thing that stands there."""
        lines = [self.describe_land(at)]
        lines += [f"{self.thing(thing.code)}, {self.state(thing.owner)}" for thing in self.things_at(at)]
        for passing in self._gone_by:
            if at in passing.cells:
                lines.append(_("Passed here: {who}", who=f"{self.thing(passing.force)}, {self.state(passing.owner)}"))
        return "\n".join(lines)
