"""Keeps the cards that a computer player has written so far, and what it still has free."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from voevoda.war.rules.computer.operations import Use, use_of
from voevoda.war.rules.computer.situation import Situation, strength_of
from voevoda.war.rules.computer.ways import Distances, Path
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Action, Card, Move, Play, Wait, form_head_of
from voevoda.war.rules.visibility.view import Token

# A march goes this many links out of its way to end in a sector in which no stronger enemy is expected.
_DETOUR_FROM_DANGER = 1.2


def moves_along(path: Path, arriving_in: int = 0) -> list[Action]:
    """Return the moves along a path. If it is to end only in a later phase, waits come first."""
    waits: list[Action] = [Wait()] * (arriving_in - len(path))
    return [*waits, *map(Move, path)]


class OrderBook:
    """One faction's cards for a turn. Each unit gets one card, and each operation card is played once."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        # By unit. One that may not move has its card from the start, and stays where it is.
        self._actions: dict[str, tuple[Action, ...]] = {
            code: () for code, unit in situation.units.items() if situation.is_banned_from(unit, "move")
        }
        self._form: list[Play] = []
        self.taken: set[str] = set()  # the sectors that some of the units have been sent to take or to hold
        self._serials: dict[Use | None, list[str]] = defaultdict(list)
        for serial in situation.hand:
            self._serials[use_of(self.operation_of(serial))].append(serial)

    def free_units(self, fits: Callable[[Token], bool] = lambda _unit: True) -> list[Token]:
        """Return the units of some sort that have no card yet, and are not aboard."""
        units = self._situation.units.values()
        return [unit for unit in units if unit.code not in self._actions and not unit.aboard and fits(unit)]

    def empty_fleets(self) -> list[Token]:
        """Return the free units that can take a passenger, and have none."""
        situation = self._situation
        laden = {token.aboard for token in situation.report.view.tokens.values()}
        return self.free_units(lambda unit: "load" in situation.kind_of(unit).may and unit.code not in laden)

    def is_free(self, unit: Token) -> bool:
        return unit.code not in self._actions

    def give(self, unit: Token, actions: Iterable[Action] = ()) -> None:
        """Write a unit's card. With no actions it stays where it is."""
        self._actions[unit.code] = tuple(actions)

    def strength_staying(self) -> dict[str, int]:
        """Return, by sector, the strength of the units that can be seen there and are not going anywhere."""
        strengths: dict[str, int] = defaultdict(int)
        for unit in self._situation.units.values():
            if not self._actions.get(unit.code) and not unit.hidden and not unit.aboard:
                strengths[unit.at] += strength_of(unit)
        return strengths

    def march(self, unit: Token, distances: Distances, *, may_hasten: bool = False) -> bool:
        """Send a unit as near to some goals as it can go without a fight. Return False if it has no way to them."""
        if unit.at not in distances:
            return False
        situation = self._situation
        moves = situation.kind_of(unit).actions
        plays = []
        if may_hasten and distances[unit.at] > moves and self.can_play(unit, "haste"):
            plays.append(self.take("haste"))
            moves += self.operation_of(plays[0].serial).effects[0].amount
        paths = situation.paths_of(unit, moves)

        def remoteness(code: str) -> float:
            is_dangerous = situation.threats.get(code, 0) >= strength_of(unit) > 0
            detour = _DETOUR_FROM_DANGER * situation.temper.caution if is_dangerous else 0
            return distances[code] + detour + situation.dice.random() / 2

        ends = [code for code in paths if code in distances and code not in situation.stops]
        self.give(unit, [*plays, *moves_along(paths[min(ends, key=remoteness, default=unit.at)])])
        return True

    # Operation cards.

    def operation_of(self, serial: str) -> Ability:
        return self._situation.rules.card(self._situation.hand[serial])

    def unplayed(self, use: Use) -> Sequence[str]:
        """Return the serials of the cards with this use that are still in hand, in the order of playing."""
        return self._serials[use]

    def can_play(self, unit: Token, use: Use) -> bool:
        """Return whether a card with this use is in hand, and the unit is of a kind that plays cards."""
        return bool(self._serials[use]) and "play" in self._situation.kind_of(unit).may

    def take(self, use: Use) -> Play:
        """Take a card out of the hand, to be played by a unit on itself."""
        return Play(self._serials[use].pop(0))

    def play_on_form(
        self, use: Use, sector: str | None = None, unit: str | None = None, name: str | None = None
    ) -> None:
        """Play a card from the global form, on a sector, a unit, or the enterprise of this name."""
        self._form.append(Play(self._serials[use].pop(0), sector, unit, name))

    def can_reach_from_form(self, use: Use, sector: str) -> bool:
        """Return whether a card with this use is in hand, and can be played on a sector from the global form."""
        if not self._serials[use]:
            return False
        if not self.operation_of(self._serials[use][0]).tags.near:
            return True
        situation = self._situation
        posts = {*situation.own_counties, *(unit.at for unit in situation.units.values())}
        return not posts.isdisjoint(situation.ways.reach(sector, "air", 1))

    def cards(self) -> list[Card]:
        """Return a card for every unit, and a global form for each operation that no unit plays."""
        cards = [Card(code, self._actions.get(code) or (Wait(),)) for code in self._situation.units]
        return cards + [Card(form_head_of(self._situation.faction), (play,)) for play in self._form]
