"""What things are called, as far as a view knows them."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby, pairwise

from voevoda.base.language import _, current_language
from voevoda.realm.rules.economy.accounts import PEOPLE
from voevoda.realm.rules.model.planet import WAYS, Cell
from voevoda.realm.rules.model.rules import COINS, FOOD, Goods
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import Building, Caravan, City, Force, Mover, Ship, Spy, Unit
from voevoda.realm.rules.orders.words import LISTS

_WAY_KEYS = {way: key for key, way in WAYS.items()}


def number(value: Fraction | float, *, signed: bool = False) -> str:
    text = f"{abs(float(value)):.2f}".rstrip("0").rstrip(".")
    sign = "" if text == "0" else "−" if value < 0 else "+" * signed
    return sign + (text.replace(".", ",") if current_language() == "ru" else text)


def percent(share: Fraction | float) -> str:
    return f"{number(round(100 * float(share), 1))}%"


def cell(at: Cell) -> str:
    return f"{at[0]},{at[1]}"


def word(among: str, key: str) -> str:
    """As it is written in orders."""
    return str(LISTS[among][key])


def way_name(key: str) -> str:
    """In Russian in small letters, since a capital З looks like 3."""
    return LISTS["way"][key].ru.lower() if current_language() == "ru" else word("way", key)


def level_name(level: int) -> str:
    return (_("green"), _("trained"), _("regular"), _("veteran"), _("crack"), _("elite"))[level - 1]


def title_name(title: int) -> str:
    return ("", _("Duke"), _("King"), _("Emperor"))[title]


def branch_name(branch: str) -> str:
    return {
        "natural": _("Natural"),
        "social": _("Social"),
        "economic": _("Economic"),
        "engineering": _("Engineering"),
        "military": _("Military"),
        "navy": _("Navy"),
    }[branch]


def yield_name(key: str) -> str:
    return {"food": _("food"), "production": _("production"), "money": _("money"), "science": _("science")}[key]


def kind_name(letter: str) -> str:
    """By the letter of its code."""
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


class Names:
    def __init__(self, view: View, *earlier: View | None) -> None:
        """Earlier views name what is gone."""
        self.view, self.rules, self.survey = view, view.rules, Survey(view)
        self._surveys = [self.survey, *(Survey(one) for one in earlier if one)]

    def state(self, code: str) -> str:
        found = next((one.world.states[code] for one in self._surveys if code in one.world.states), None)
        return f"{found.name} ({code})" if found else _("state {number}", number=code)

    def thing(self, code: str) -> str:
        """With its code, since orders need that."""
        record = next(filter(None, (one.find(code) for one in self._surveys)), None)
        if name := getattr(record, "name", None):
            return f"{name} {code}"
        if isinstance(record, Building):
            return f"{self.building(record.kind)} {code}"
        return f"{kind_name(code[0])} {code}" if code else ""

    def things(self, codes: Iterable[str]) -> str:
        return ", ".join(map(self.thing, codes))

    def _defined(self, catalogue: str, key: str) -> str:
        found = (getattr(one.rules, catalogue).get(key) for one in self._surveys)
        return next((str(one.name) for one in found if one), key)

    def building(self, key: str) -> str:
        return self._defined("buildings", key)

    def technology(self, key: str) -> str:
        return self._defined("technologies", key)

    def improvement(self, key: str) -> str:
        return self._defined("improvements", key)

    def ground(self, key: str) -> str:
        return self._defined("terrains" if key in self.rules.terrains else "resources", key)

    def item(self, key: str) -> str:
        return {FOOD: _("food"), COINS: _("coins"), PEOPLE: _("people")}.get(key) or self._defined("items", key).lower()

    def goods(self, goods: Goods, *, signed: bool = False) -> str:
        return ", ".join(f"{self.item(k)} {number(n, signed=signed)}" for k, n in goods.items()) or _("nothing")

    def buildings(self, keys: Iterable[str]) -> str:
        return ", ".join(self.building(key) + f" ×{count}" * (count > 1) for key, count in Counter(keys).items())

    def route(self, start: Cell, cells: Iterable[Cell]) -> str:
        """As MOVE takes it."""
        ways = (_WAY_KEYS[self.view.planet.offset(*step)] for step in pairwise((start, *cells)))
        runs = ((len(list(run)), way_name(key)) for key, run in groupby(ways))
        return " ".join(f"{count}{way}" if count > 1 else way for count, way in runs)

    def member(self, one: Unit | Ship | Caravan | Spy) -> str:
        if isinstance(one, Caravan):
            return f"{one.code}: {kind_name('K')}" + f", {self.goods(one.goods)}" * bool(one.goods)
        if isinstance(one, Spy):
            return self.thing(one.code)
        if isinstance(one, Ship):
            hull = self.rules.items[one.hull]
            parts = [
                self.item(one.hull),
                _("crew {count}", count=f"{one.people}/{hull.crew}"),
                _("hit points {count}", count=f"{one.hits}/{hull.hits}"),
                one.weapon and self.goods({one.weapon: one.weapons}),
            ]
        else:
            parts = [self.goods({PEOPLE: one.people}), *map(self.item, one.equipment)]
            parts += [_("colonists") * bool(one.goods), one.task and f"→ {self.improvement(one.task)}"]
        parts.append(one.weapon and level_name(self.rules.level(one.xp)))
        return f"{one.code}: " + ", ".join(filter(None, parts))

    def members(self, force: Force) -> list[str]:
        lines = []
        for one in self.survey.members_of(force):
            cargo = self.survey.cargo_of(one) if isinstance(one, Ship) else []
            lines += [self.member(one), *(f"↳ {self.member(load)}" for load in cargo)]
        return lines

    def place(self, at: Cell) -> str:
        """All that is known of a cell's ground."""
        survey = self.survey
        if not survey.planet.is_known(at):
            return cell(at)
        parts = [self.ground(survey.terrain_key(at)), *map(self.improvement, survey.improvements_at(at))]
        if deposit := survey.deposit_at(at):
            parts.append(f"{self.ground(deposit.kind)} {number(deposit.productivity, signed=True)}")
        return f"{cell(at)}: {', '.join(parts)}"

    def things_at(self, at: Cell) -> list[City | Mover]:
        return [*filter(None, [self.survey.city_at(at)]), *self.survey.forces_at(at), *self.survey.spies_at(at)]

    def about(self, at: Cell) -> str:
        """The ground, and a line for each thing on it."""
        return "\n".join(
            [self.place(at), *(f"{self.thing(one.code)}, {self.state(one.owner)}" for one in self.things_at(at))]
        )
