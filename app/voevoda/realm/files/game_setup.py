"""The choices that a new Realm game is made from, whether they come from the window, the command line or a scenario."""

import re
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.realm.files.applications import new_password
from voevoda.realm.rules.deeds.joining import MOST_STATES, check_details, new_game, planet_size
from voevoda.realm.rules.deeds.planet_generator import generate_planet
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.planet import Cell, Planet
from voevoda.realm.rules.model.rules import Mode, Rules
from voevoda.realm.rules.model.rules_check import PLANET_SIDE_LIMITS
from voevoda.realm.rules.model.world import World

_LONGEST_GAME_NAME = 24


def game_name(text: str) -> str:
    """Return a text as one word, by which the first line of orders can name the game."""
    words = re.findall(r"[^\W_]+", text.lower())
    name = "-".join(words)[:_LONGEST_GAME_NAME].strip("-")
    return name or "realm"


def new_seed() -> str:
    """Return a seed that no player could guess."""
    return secrets.token_hex(8)


def blank_applications(count: int, mode: Mode = "compact", *, steward: bool = False) -> list[Application]:
    """Return applications for states that have a password each, and as yet no name or player."""
    if not 0 <= count <= MOST_STATES:
        raise RefusalError(_("A game has up to {limit} states.", limit=MOST_STATES))
    return [Application(new_password(), mode, steward=steward) for _state in range(count)]


class GameSetup(NamedTuple):
    """All that the master chooses for a new game."""

    title: Name
    name: str  # it is made into one word, for the first line of orders
    seed: str
    rules: Rules
    applications: Sequence[Application] = ()
    size: Cell | None = None  # the planet's width and height; by default they suit the number of states
    address: str = ""  # where players send their orders

    def make_game(self) -> Game:
        """Make the planet, settle the states on it, and return the game before its first turn."""
        check_details({"email": self.address})
        world = World(self.title, game_name(self.name), self.seed, turn=1, address=self.address)
        return new_game(world, self.rules, self.applications, self._make_planet())

    def _make_planet(self) -> Planet:
        shortest, longest = PLANET_SIDE_LIMITS
        if self.size and not all(shortest <= side <= longest for side in self.size):
            raise RefusalError(_("A planet's sides are from {least} to {most} cells.", least=shortest, most=longest))
        size = self.size or planet_size(self.rules, len(self.applications))
        return generate_planet(self.seed, self.rules, size)
