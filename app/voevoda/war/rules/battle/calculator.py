"""A battle on its own: a small game is made for it, and the engine plays that."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.factions import COLOURS, EMBLEMS, Faction
from voevoda.base.language import Name
from voevoda.maps.model.board import Board, Sector, border
from voevoda.war.rules.model.cards import Action, Card, Move, Play, Wait, form_of
from voevoda.war.rules.model.rules import Rules, UnitKind
from voevoda.war.rules.model.state import County, Estate, Game, OperationCard, State, Unit
from voevoda.war.rules.model.steps import Battle
from voevoda.war.rules.turn.resolve import Turn, resolve

FIELD = "X"


class Force(NamedTuple):
    strengths: tuple[tuple[int, int], ...] = ()  # each unit's, and at sea its passenger's
    engines: int = 0
    bluffs: int = 0
    cards: int = 0  # attack or defence, one a unit


class Setup(NamedTuple):
    forces: Sequence[Force]  # the first defends, and the rest attack; all are at war
    fort: int = 0
    breached: bool = False
    at_sea: bool = False


def fight_out(setup: Setup, rules: Rules) -> Turn:
    keys = ascii_uppercase[: len(setup.forces)]
    homes = {key: FIELD if key == "A" else f"{FIELD}{key}" for key in keys}
    sectors = {home: Sector(home, setup.at_sea) for home in homes.values()}
    board = Board(sectors, tuple(border(FIELD, home) for home in sectors if home != FIELD))
    counties = {} if setup.at_sea else {home: County(key, setup.fort * (key == "A")) for key, home in homes.items()}
    factions = {key: Faction(key, Name(key), COLOURS[n], EMBLEMS[n]) for n, key in enumerate(keys)}
    state = State(Name(), 1, factions, dict.fromkeys(keys, Estate()), {}, counties, {})
    cards = []
    for key, force in zip(keys, setup.forces, strict=True):
        for number, unit in enumerate(_enlist(state, key, force, homes[key], at_sea=setup.at_sea)):
            first: Action = Wait()
            if number < min(force.cards, len(force.strengths)):
                state.cards[unit] = OperationCard(key, "defence" if key == "A" else "attack")
                first = Play(unit)
            cards.append(Card(unit, (first, Wait() if key == "A" else Move(FIELD))))
    if setup.breached and setup.fort and not setup.at_sea:
        state.cards["breach"] = OperationCard("A", "breach")
        cards.append(Card(form_of("A"), (Play("breach", FIELD),)))
    # Two actions for all, whatever the house rules say: one for a card, and one to arrive.
    kinds = {key: replace(kind, actions=2) for key, kind in rules.kinds.items()}
    return resolve(Game(board, replace(rules, kinds=kinds), state), cards)


def _enlist(state: State, faction: str, force: Force, at: str, *, at_sea: bool) -> list[str]:
    kinds: list[tuple[UnitKind, int, int]] = [("fleet" if at_sea else "army", *pair) for pair in force.strengths]
    if not at_sea:
        kinds += [("engine", 0, 0) for _ in range(force.engines)]
        kinds += [("bluff", 0, 0) for _ in range(force.bluffs)]
    codes = [f"{faction}{number}" for number in range(1, len(kinds) + 1)]
    for code, (kind, strength, passenger) in zip(codes, kinds, strict=True):
        state.units[code] = Unit(code, faction, kind, strength, at)
        if at_sea and passenger:
            state.units[code.lower()] = Unit(code.lower(), faction, "army", passenger, at, aboard=code)
    return codes


def battle_of(turn: Turn) -> Battle | None:
    return next((step for step in turn.steps if isinstance(step, Battle)), None)


def least_to_win(setup: Setup, rules: Rules, side: int, *, engine: bool = False) -> int:
    """The least strength that the side must add. With `engine`, it brings a siege engine too."""

    def wins(more: int) -> bool:
        force = setup.forces[side]
        # The cards stay with the units that have them now.
        cards = min(force.cards, len(force.strengths))
        force = Force(force.strengths + ((more, 0),) * bool(more), force.engines + engine, force.bluffs, cards)
        forces = [force if n == side else other for n, other in enumerate(setup.forces)]
        battle = battle_of(fight_out(setup._replace(forces=forces), rules))
        if battle is None:
            return bool(force.strengths) or (side == 0 and bool(setup.fort))
        return battle.won and battle.sides[0].factions == (ascii_uppercase[side],)

    low, high = -1, 0
    while not wins(high):
        low, high = high, 2 * high + 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if wins(middle) else (middle, high)
    return high
