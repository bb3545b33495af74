"""A small world, laid out by hand: plains, with sea from x = 20 on, unless a test says otherwise."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.language import Name
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.invariants import broken_invariants
from voevoda.realm.rules.model.planet import Deposit, Planet
from voevoda.realm.rules.model.replay import replay
from voevoda.realm.rules.model.rules import TERRAIN_LETTERS, classic_rules
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import (
    Building,
    Caravan,
    City,
    Force,
    Memory,
    Plot,
    Ship,
    Spy,
    State,
    Unit,
    World,
    plot_code,
)
from voevoda.realm.rules.turn.order_preview import preview_orders
from voevoda.realm.rules.turn.resolve import resolve
from voevoda.realm.rules.visibility.secrecy import state_view
from voevoda.realm.text.order_check import describe_skipped_lines

LAND_WIDTH = 20
SEA_WIDTH = 10
HEIGHT = 24
CAPITALS = {"1": (2, 2), "2": (12, 2), "3": (12, 18)}
# With these a city neither grows nor changes its mood, and lacks nothing for a long time.
STEADY_CITY = {
    "people": 1000,
    "goods": {"food": 50_000, "coins": 50_000},
    "morale": Fraction(100),
    "health": Fraction(45),
    "ration": Fraction(1),
    "tax": 20,
    "last_tax": 20,
}


def check_letter(view, body):
    """Return what the check of a letter tells its sender."""
    return describe_skipped_lines(view, preview_orders(view, body).faults)


class Placed(NamedTuple):
    """The codes of a new unit, ship or caravan, and of the force that it is in."""

    force: str
    member: str


class Board:
    """States 1, 2 and 3 have capitals C1, C2 and C3, out of each other's sight, with palaces B1, B2 and B3.

    `board[code]` is a state or any other record as it now stands, or None if it is gone. Keyword arguments change the
    rules, group by group: `Board(spies={"success": 100})`.
    """

    def __init__(self, seed="test", **changed_rules):
        usual = classic_rules()
        groups = {group: replace(getattr(usual, group), **settings) for group, settings in changed_rules.items()}
        self.rules = replace(usual, **groups)
        self.rows = [list("." * LAND_WIDTH + "~" * SEA_WIDTH) for _row in range(HEIGHT)]
        self.deposits = []
        self.world = World(Name("Test"), "test", str(seed), turn=1)
        self.turn = None  # the last that was played
        self.steps = ()  # of that turn
        self._last_number = 100
        for code, at in CAPITALS.items():
            name = Name(f"State {code}")
            self.world.states[code] = State(
                code, name, "#b3382c", "tower", password=f"secret0{code}", known=("crafts",)
            )
            self.world.memories[code] = Memory(code)
            capital = self.city(at, code, code=f"C{code}")
            self.building(capital, "palace", code=f"B{code}")

    @property
    def game(self):
        rows = tuple("".join(row) for row in self.rows)
        return Game(Planet(rows, tuple(self.deposits)), self.rules, self.world)

    @property
    def survey(self):
        return Survey(self.game)

    def __getitem__(self, code):
        return self.world.states.get(code) or self.survey.find(code)

    def view(self, state="1"):
        return state_view(self.game, state)

    # Laying the world out

    def _new_code(self, letter):
        self._last_number += 1
        return f"{letter}{self._last_number}"

    def ground(self, terrain, *cells):
        for x, y in cells:
            self.rows[y][x] = TERRAIN_LETTERS[terrain]

    def deposit(self, at, kind, productivity=1):
        self.deposits.append(Deposit(at, kind, Fraction(productivity)))

    def improved(self, at, *improvements):
        self.world.plots[plot_code(at)] = Plot(plot_code(at), at, improvements=improvements)

    def teach(self, *technologies, state="1"):
        self[state].known += technologies

    def relate(self, stance, state="1", other="2"):
        """Give two states this stance towards each other."""
        self[state].stances = self[state].stances | {other: stance}
        self[other].stances = self[other].stances | {state: stance}

    def city(self, at, owner="1", code=None, **fields):
        """Add a steady city, and return its code."""
        code = code or self._new_code("C")
        self.world.cities[code] = City(code, owner, at, Name(f"Town {code}"), **(STEADY_CITY | fields))
        return code

    def building(self, city, kind, workers=0, code=None, **fields):
        """Add a finished building, and return its code."""
        code = code or self._new_code("B")
        self.world.buildings[code] = Building(code, city, kind, **fields)
        if workers:
            self[city].jobs = self[city].jobs | {code: workers}
        return code

    def stock(self, city="C1", **goods):
        """Set how much a city has of these goods."""
        self[city].goods = {key: amount for key, amount in (self[city].goods | goods).items() if amount}

    def _new_force(self, letter, at, owner, **fields):
        code = self._new_code(letter)
        self.world.forces[code] = Force(code, owner, at, is_fleet=letter == "F", **fields)
        return code

    def army(self, at, owner="1", people=50, weapon="spear", tactic="advance", order="none", into=None, **fields):
        """Add a unit, in a new army unless `into` names a force."""
        army = into or self._new_force("A", at, owner, tactic=tactic, order=order)
        unit = self._new_code("U")
        home = fields.pop("home", f"C{owner}")
        self.world.units[unit] = Unit(unit, owner, army, home, people, weapon, **fields)
        return Placed(army, unit)

    def fleet(self, at, owner="1", weapons=0, people=20, hits=30, into=None):
        """Add a galley with so many ballistas, in a new fleet unless `into` names one."""
        fleet = into or self._new_force("F", at, owner)
        ship = self._new_code("S")
        weapon = "ballista" if weapons else ""
        self.world.ships[ship] = Ship(ship, owner, fleet, f"C{owner}", people, "galley", hits, weapon, weapons)
        return Placed(fleet, ship)

    def caravan(self, at, owner="1", into=None, **goods):
        """Add a caravan, in a new army unless `into` names a force."""
        army = into or self._new_force("A", at, owner)
        caravan = self._new_code("K")
        self.world.caravans[caravan] = Caravan(caravan, owner, army, goods or {"wood": 10})
        return Placed(army, caravan)

    def spy(self, at, owner="1", xp=20, mission="none"):
        """Add a spy, with a treasury that can pay it, and return its code."""
        code = self._new_code("X")
        self[owner].treasury = 1000
        self.world.spies[code] = Spy(code, owner, at, xp, mission=mission)
        return code

    # Playing

    def play(self, first="", second="", third="", *, rulings=(), faults=()):
        """Play a turn, and return the board.

        The orders are those of states 1, 2 and 3, with ; between commands. Just the faults that are named may arise.
        """
        orders = {"1": first, "2": second, "3": third}
        letters = {code: text.replace(";", "\n") for code, text in orders.items() if text}
        turn = resolve(self.game, letters, rulings=rulings)
        assert list(broken_invariants(turn.after)) == []
        assert replay(turn.before, turn.steps) == turn.state
        self.turn = turn
        self.world = turn.state
        self.steps = turn.steps
        assert [step.fault.cause for step in self.all(steps.Skipped)] == list(faults)
        return self

    def all(self, kind, **fields):
        """Return the last turn's steps of one kind that have these fields."""
        of_kind = [step for step in self.steps if isinstance(step, kind)]
        return [step for step in of_kind if all(getattr(step, name) == value for name, value in fields.items())]

    def one(self, kind, **fields):
        """Return the only such step."""
        [step] = self.all(kind, **fields)
        return step
