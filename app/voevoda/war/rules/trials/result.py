"""What a trial has found.

A tally holds only counts, so its size does not grow with the number of games, and parts of it can be added up in any
order with the very same result. Turns are counted from the trial's start: 0 is the position, and 1 its first turn.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from voevoda.war.rules.computer.operations import use_of
from voevoda.war.rules.computer.wares import Ware, wares_for_sale
from voevoda.war.rules.trials.terms import Terms
from voevoda.war.rules.visibility.view import View

_STANDARD_ERRORS = 1.96  # in a 95% interval

Fate = Literal["led", "wiped out"]


class Spread(Counter[int]):
    """In how many games some figure had each value."""

    def mean(self) -> float:
        return sum(value * games for value, games in self.items()) / self.total()

    def quantile(self, share: float) -> int:
        """Return the least value that this share of the counted games do not exceed."""
        wanted = share * self.total()
        games = 0
        for value in sorted(self):
            games += self[value]
            if games >= wanted:
                return value
        raise ValueError("No game has been counted.")

    def up_to(self, most: int) -> int:
        """Return in how many games the figure was no more than this."""
        return sum(games for value, games in self.items() if value <= most)


class Course(dict[int, Spread]):
    """The spread of some figure in each turn."""

    def __missing__(self, turn: int) -> Spread:
        return self.setdefault(turn, Spread())

    def add(self, other: "Course") -> None:
        for turn, spread in other.items():
            self[turn].update(spread)


@dataclass
class FactionTally:
    """How one faction has fared."""

    led: Fraction = Fraction(0)  # the games that it ended with the most counties; a tie is split
    # These count the turn in which something first happened. A game in which it never did is missing.
    wiped_out: Spread = field(default_factory=Spread)  # no county, and no unit that could take one
    disarmed: Spread = field(default_factory=Spread)  # no unit left
    first_contact: Spread = field(default_factory=Spread)  # a battle or a capture between it and other players
    # These are as each turn ends, from 0.
    counties: Course = field(default_factory=Course)
    strength: Course = field(default_factory=Course)  # of all its units
    money: Course = field(default_factory=Course)  # in coins, with its people's

    def add(self, other: "FactionTally") -> None:
        self.led += other.led
        self.wiped_out.update(other.wiped_out)
        self.disarmed.update(other.disarmed)
        self.first_contact.update(other.first_contact)
        self.counties.add(other.counties)
        self.strength.add(other.strength)
        self.money.add(other.money)


@dataclass
class Tally:
    """What has happened in some games of one trial."""

    factions: dict[str, FactionTally]
    games: int = 0
    first_contact: Spread = field(default_factory=Spread)  # between any two factions that are not wild
    # These are by sector. A battle on a border counts for the sectors on both sides.
    battles_at: Counter[str] = field(default_factory=Counter)
    captures_of: Counter[str] = field(default_factory=Counter)
    games_with_visit: Counter[str] = field(default_factory=Counter)  # in which some unit stood there, or passed
    bought: dict[Ware, Spread] = field(default_factory=dict)  # in one game; a game with none is missing
    # These are for all the factions together, in each turn from 1.
    cards: Course = field(default_factory=Course)  # one for each unit without a standing order, and the global forms
    purchases: Course = field(default_factory=Course)
    battles: Course = field(default_factory=Course)
    units: Course = field(default_factory=Course)  # as the turn's cards are handed in
    losses: Course = field(default_factory=Course)
    examples: dict[tuple[str, Fate], int] = field(default_factory=dict)  # the first game with a faction's fate

    def add(self, other: "Tally") -> None:
        """Count in the games of another tally."""
        self.games += other.games
        for faction, tally in other.factions.items():
            self.factions[faction].add(tally)
        self.first_contact.update(other.first_contact)
        self.battles_at.update(other.battles_at)
        self.captures_of.update(other.captures_of)
        self.games_with_visit.update(other.games_with_visit)
        for ware, spread in other.bought.items():
            self.bought.setdefault(ware, Spread()).update(spread)
        self.cards.add(other.cards)
        self.purchases.add(other.purchases)
        self.battles.add(other.battles)
        self.units.add(other.units)
        self.losses.add(other.losses)
        for (faction, fate), number in other.examples.items():
            self.note_example(faction, fate, number)

    def purchases_of(self, ware: Ware) -> Spread:
        """Return how many times a ware was bought in a game."""
        bought = self.bought.get(ware, Spread())
        return Spread({0: self.games - bought.total(), **bought})

    def note_example(self, faction: str, fate: Fate, number: int) -> None:
        self.examples[faction, fate] = min(number, self.examples.get((faction, fate), number))


class TrialResult(NamedTuple):
    """A finished trial. It has the master's secrets in it."""

    view: View  # of the position that was tried
    terms: Terms
    tally: Tally

    def turn_number(self, turn: int) -> int:
        """Return the number that the campaign would give to the trial's turn 1, 2 or any other."""
        return self.view.turn + turn - 1

    def share_led(self, faction: str) -> float:
        return float(self.tally.factions[faction].led / self.tally.games)

    def share_wiped_out(self, faction: str) -> float:
        return self.tally.factions[faction].wiped_out.total() / self.tally.games

    def final_counties(self, faction: str) -> Spread:
        return self.tally.factions[faction].counties[self.terms.turns]

    @property
    def players(self) -> list[str]:
        """The factions that can lead, which are those that are not wild."""
        return [faction for faction in self.tally.factions if not self.view.factions[faction].wild]

    @property
    def played_turns(self) -> range:
        return range(1, self.terms.turns + 1)

    @property
    def busiest_turn(self) -> int:
        """The turn that brings the most cards."""
        return max(self.played_turns, key=lambda turn: self.tally.cards[turn].mean())

    @property
    def wares_on_offer(self) -> list[Ware]:
        """What is for sale, except what all know, what the computer cannot play, and ships where there is no sea."""
        rules = self.view.rules
        unplayable = {key for key, operation in rules.operations.items() if use_of(operation) is None}
        left_out = {Ware("technology", key) for key in unplayable | self.terms.known_to_all}
        left_out |= {Ware("card", key) for key in unplayable}
        if len(self.view.counties) == len(self.view.board.sectors):
            ships = {key: kind for key, kind in rules.kinds.items() if kind.travels == "sea"}
            left_out |= {Ware("unit", key) for key in ships}
            left_out |= {Ware("enterprise", kind.raised_at) for kind in ships.values()}
        return [ware for ware in wares_for_sale(rules) if ware not in left_out]

    @property
    def unvisited_counties(self) -> list[str]:
        """The counties that no unit entered in any game. A grid's walls are not among them."""
        board = self.view.board
        walls = set(board.grid.walls) if board.grid else set()
        return [code for code in board.counties if not self.tally.games_with_visit[code] and code not in walls]


def likely_range(share: float, games: int) -> tuple[float, float]:
    """Return where a share would lie after very many games, with 95% confidence. This is Wilson's interval."""
    weight = _STANDARD_ERRORS**2 / games
    middle = (share + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0.0, middle - reach), min(1.0, middle + reach)
