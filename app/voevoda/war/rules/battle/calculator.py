"""Works out a battle that the master has made up. A small game is built for it, and resolved like any other."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.factions import COLOURS, EMBLEMS, Faction
from voevoda.base.language import Name
from voevoda.maps.model.board import Board, Sector, border
from voevoda.war.rules.model.cards import Action, Card, Move, Play, Wait, form_head_of
from voevoda.war.rules.model.kinds import UnitKind
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import County, Estate, Game, OperationCard, State, Unit
from voevoda.war.rules.model.steps import Battle
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.turn.resolve import resolve

# The factions are called A, B, C and so on. The defender stands in the battlefield, and the others begin next to it.
_DEFENDER = "A"
_BATTLEFIELD = "X"


class Force(NamedTuple):
    """What one side brings to the battle."""

    strengths: tuple[tuple[int, int], ...] = ()  # of each army or fleet, and of its passenger, or 0 for none
    engines: int = 0
    bluffs: int = 0
    cards: int = 0  # how many attack or defence cards it plays, at most one for each army or fleet


class BattleSetup(NamedTuple):
    """A made-up battle. The first force defends, the rest attack, and all are at war with each other."""

    forces: Sequence[Force]
    fort: int = 0
    breached: bool = False
    at_sea: bool = False


def simulate_battle(setup: BattleSetup, rules: Rules) -> Turn:
    """Return a turn in which the battle is fought."""
    factions = ascii_uppercase[: len(setup.forces)]
    game = _game_without_units(setup, rules, factions)
    cards = []
    for faction, force in zip(factions, setup.forces, strict=True):
        units = _add_units(game, faction, force, at_sea=setup.at_sea)
        cards += _give_orders(game.state, faction, units, operation_cards=_playable_cards(force))
    if setup.breached and setup.fort and not setup.at_sea:
        game.state.cards["breach"] = OperationCard(_DEFENDER, "breach")
        cards.append(Card(form_head_of(_DEFENDER), (Play("breach", _BATTLEFIELD),)))
    return resolve(game, cards)


def battle_of(turn: Turn) -> Battle | None:
    """Return the first battle of a turn, or None if nobody fought."""
    return next((step for step in turn.steps if isinstance(step, Battle)), None)


def least_strength_to_win(setup: BattleSetup, rules: Rules, side: int, *, engine: bool = False) -> int:
    """Return the least strength that the force with this index must add to win. With `engine`, it adds one too."""

    def wins_with(added_strength: int) -> bool:
        forces = list(setup.forces)
        forces[side] = _reinforced(forces[side], added_strength, engine=engine)
        return _wins(setup._replace(forces=forces), rules, side)

    # Double the strength until it is enough, and then halve the gap.
    too_little = -1
    enough = 0
    while not wins_with(enough):
        too_little = enough
        enough = 2 * enough + 1
    while enough - too_little > 1:
        middle = (too_little + enough) // 2
        if wins_with(middle):
            enough = middle
        else:
            too_little = middle
    return enough


def _reinforced(force: Force, added_strength: int, *, engine: bool) -> Force:
    """Return a force with one more unit of this strength, unless that is 0, and perhaps with one more engine."""
    strengths = force.strengths
    if added_strength:
        strengths += ((added_strength, 0),)
    engines = force.engines + 1 if engine else force.engines
    # The cards stay with the units that have them now, so the new unit plays none.
    return Force(strengths, engines, force.bluffs, cards=_playable_cards(force))


def _wins(setup: BattleSetup, rules: Rules, side: int) -> bool:
    battle = battle_of(simulate_battle(setup, rules))
    faction = ascii_uppercase[side]
    if battle is None:
        # Nobody opposes the side, so it wins if it is there at all.
        has_fort = faction == _DEFENDER and bool(setup.fort)
        return bool(setup.forces[side].strengths) or has_fort
    return battle.won and battle.sides[0].factions == (faction,)


def _playable_cards(force: Force) -> int:
    return min(force.cards, len(force.strengths))


def _home_of(faction: str) -> str:
    """Return the sector in which a faction's units begin."""
    return _BATTLEFIELD if faction == _DEFENDER else f"{_BATTLEFIELD}{faction}"


def _game_without_units(setup: BattleSetup, rules: Rules, faction_ids: Sequence[str]) -> Game:
    sectors = {}
    counties = {}
    factions = {}
    for index, faction in enumerate(faction_ids):
        home = _home_of(faction)
        sectors[home] = Sector(home, setup.at_sea)
        if not setup.at_sea:
            counties[home] = County(holder=faction, fort=setup.fort if faction == _DEFENDER else 0)
        factions[faction] = Faction(faction, Name(faction), COLOURS[index], EMBLEMS[index])
    links = tuple(border(_BATTLEFIELD, home) for home in sectors if home != _BATTLEFIELD)
    estates = dict.fromkeys(factions, Estate())
    state = State(title=Name(), turn=1, factions=factions, estates=estates, units={}, counties=counties, cards={})
    # Every unit has two actions, whatever the house rules say: one to play a card, and one to arrive.
    kinds = {name: replace(kind, actions=2) for name, kind in rules.kinds.items()}
    return Game(Board(sectors, links), replace(rules, kinds=kinds), state)


def _add_units(game: Game, faction: str, force: Force, *, at_sea: bool) -> list[str]:
    """Put a force's units in their home sector. Return their codes, armies or fleets first, without passengers."""
    state = game.state
    home = _home_of(faction)
    codes: list[str] = []
    troops = game.rules.first_kind(lambda kind: kind.escorts)

    def add(kind: UnitKind, strength: int) -> str:
        code = f"{faction}{len(codes) + 1}"
        codes.append(code)
        state.units[code] = Unit(code, faction, kind, strength, home)
        return code

    if at_sea:
        for strength, passenger_strength in force.strengths:
            fleet = add(game.rules.first_kind(lambda kind: "load" in kind.may), strength)
            if passenger_strength:
                passenger = fleet.lower()
                state.units[passenger] = Unit(passenger, faction, troops, passenger_strength, home, aboard=fleet)
        return codes
    for strength, _passenger_strength in force.strengths:
        add(troops, strength)
    for _ in range(force.engines):
        add(game.rules.first_kind(lambda kind: kind.machine), 0)
    for _ in range(force.bluffs):
        add(game.rules.first_kind(lambda kind: kind.decoy), 0)
    return codes


def _give_orders(state: State, faction: str, units: list[str], operation_cards: int) -> list[Card]:
    """Return the cards that bring a faction's units to the battle. The first few units each play an operation card."""
    defends = faction == _DEFENDER
    cards = []
    for index, code in enumerate(units):
        first_action: Action = Wait()
        if index < operation_cards:
            # The unit's code serves as the serial of its operation card.
            state.cards[code] = OperationCard(faction, "defence" if defends else "attack")
            first_action = Play(serial=code)
        second_action = Wait() if defends else Move(_BATTLEFIELD)
        cards.append(Card(code, (first_action, second_action)))
    return cards
