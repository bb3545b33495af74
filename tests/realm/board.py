"""A small world, laid out by hand: plains, with sea from x = 20 on, unless a test says otherwise."""

from fractions import Fraction

from msgspec.structs import replace

from voevoda.base.language import Name
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.invariants import broken_invariants
from voevoda.realm.rules.model.planet import Deposit, Planet
from voevoda.realm.rules.model.position import replay
from voevoda.realm.rules.model.rules import LETTERS, default_rules
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import Building, Caravan, City, Force, Memory, Plot, Ship, Spy, State, Unit, World
from voevoda.realm.rules.turn.order_preview import foresee
from voevoda.realm.rules.turn.resolve import resolve
from voevoda.realm.rules.visibility.secrecy import state_view
from voevoda.realm.text.report import check_of

RICH = {"food": 50_000, "coins": 50_000}


def check_letter(view, body):
    """Return what the check of a letter tells its sender."""
    return check_of(view, foresee(view, body).faults)


class Board:
    """States 1, 2 and 3 have capitals C1, C2 and C3, out of each other's sight, with palaces B1, B2 and B3."""

    def __init__(self, seed="test", **tables):
        usual = default_rules()
        self.rules = replace(usual, **{key: replace(getattr(usual, key), **one) for key, one in tables.items()})
        self.rows, self.deposits = [list("." * 20 + "~" * 10) for _ in range(24)], []
        self.world, self.steps, self._count = World(Name("Test"), "test", str(seed), 1), (), 100
        for code, at in (("1", (2, 2)), ("2", (12, 2)), ("3", (12, 18))):
            state = State(code, Name(f"State {code}"), "#b3382c", "tower", password=f"secret0{code}", known=("crafts",))
            self.world.states[code], self.world.memories[code] = state, Memory(code)
            self.building(self.city(at, code, code=f"C{code}"), "palace", code=f"B{code}")

    @property
    def game(self):
        return Game(Planet(tuple(map("".join, self.rows)), tuple(self.deposits)), self.rules, self.world)

    @property
    def survey(self):
        return Survey(self.game)

    def __getitem__(self, code):
        return self.world.states.get(code) or self.survey.find(code)

    def view(self, state="1"):
        return state_view(self.game, state)

    def _code(self, letter):
        self._count += 1
        return f"{letter}{self._count}"

    def ground(self, terrain, *cells):
        for x, y in cells:
            self.rows[y][x] = LETTERS[terrain]

    def deposit(self, at, kind, productivity=1):
        self.deposits.append(Deposit(at, kind, Fraction(productivity)))

    def improved(self, at, *keys):
        self.world.plots["{},{}".format(*at)] = Plot("{},{}".format(*at), at, improvements=keys)

    def teach(self, *keys, state="1"):
        self[state].known += keys

    def relate(self, stance, one="1", other="2"):
        self[one].stances, self[other].stances = (
            self[one].stances | {other: stance},
            self[other].stances | {one: stance},
        )

    def city(self, at, owner="1", code=None, **fields):
        """It neither grows nor changes its mood."""
        usual = {"people": 1000, "goods": RICH, "morale": Fraction(100), "health": Fraction(45), "ration": Fraction(1)}
        code = code or self._code("C")
        self.world.cities[code] = City(
            code, owner, at, Name(f"Town {code}"), **usual | {"tax": 20, "last_tax": 20} | fields
        )
        return code

    def building(self, city, kind, workers=0, code=None, **fields):
        code = code or self._code("B")
        self.world.buildings[code] = Building(code, city, kind, **fields)
        self[city].jobs = self[city].jobs | ({code: workers} if workers else {})
        return code

    def stock(self, city="C1", **goods):
        self[city].goods = {key: count for key, count in (self[city].goods | goods).items() if count}

    def _force(self, letter, at, owner, fields):
        code = self._code(letter)
        self.world.forces[code] = Force(code, owner, at, letter == "F", **fields)
        return code

    def army(self, at, owner="1", people=50, weapon="spear", tactic="advance", order="none", into=None, **fields):
        """Gives the codes of the army and of its unit."""
        army, unit = into or self._force("A", at, owner, {"tactic": tactic, "order": order}), self._code("U")
        self.world.units[unit] = Unit(unit, owner, army, fields.pop("home", f"C{owner}"), people, weapon, **fields)
        return army, unit

    def fleet(self, at, owner="1", weapons=0, people=20, hits=30, into=None):
        fleet, ship = into or self._force("F", at, owner, {}), self._code("S")
        arms = "ballista" * bool(weapons), weapons
        self.world.ships[ship] = Ship(ship, owner, fleet, f"C{owner}", people, "galley", hits, *arms)
        return fleet, ship

    def caravan(self, at, owner="1", into=None, **goods):
        army, caravan = into or self._force("A", at, owner, {}), self._code("K")
        self.world.caravans[caravan] = Caravan(caravan, owner, army, goods or {"wood": 10})
        return army, caravan

    def spy(self, at, owner="1", xp=20, mission="none"):
        code, self[owner].treasury = self._code("X"), 1000
        self.world.spies[code] = Spy(code, owner, at, xp, mission=mission)
        return code

    def play(self, first="", second="", third="", *, rulings=(), faults=()):
        """The orders of states 1, 2 and 3, with ; between commands. Just the faults that are named may arise."""
        letters = {str(n): text.replace(";", "\n") for n, text in enumerate((first, second, third), start=1) if text}
        turn = resolve(self.game, letters, rulings=rulings)
        assert list(broken_invariants(turn.after)) == []
        assert replay(turn.before, turn.steps) == turn.state
        self.world, self.steps, self.turn = turn.state, turn.steps, turn
        assert [step.fault.cause for step in self.all(steps.Skipped)] == list(faults)
        return self

    def all(self, kind, **fields):
        return [s for s in self.steps if isinstance(s, kind) and all(getattr(s, k) == v for k, v in fields.items())]

    def one(self, kind, **fields):
        (step,) = self.all(kind, **fields)
        return step
