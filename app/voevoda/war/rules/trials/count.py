"""Counts what happens in trial games."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from voevoda.war.rules.computer.wares import Ware, ware_bought_by
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.trials.play import TrialTurn
from voevoda.war.rules.trials.result import FactionTally, Spread, Tally
from voevoda.war.rules.trials.setup import Trial


def empty_tally(trial: Trial) -> Tally:
    """Return a tally of no games."""
    return Tally({faction: FactionTally() for faction in trial.terms.styles})


def count_game(tally: Tally, trial: Trial, number: int, turns: Iterable[TrialTurn]) -> None:
    """Add the game that has this number to a tally."""
    counter = _GameCounter(tally, trial.game, number)
    for played in turns:
        counter.count_turn(played)
    counter.finish()


class _GameCounter:
    """Follows one game, and remembers what is counted only once in it."""

    def __init__(self, tally: Tally, game: Game, number: int) -> None:
        self._tally = tally
        self._number = number
        self._turn = 0
        self._players = {faction for faction in tally.factions if not game.state.factions[faction].wild}
        self._visited = {unit.at for unit in game.state.units.values()}
        self._bought: Counter[Ware] = Counter()
        self._in_contact: set[str] = set()
        self._disarmed: set[str] = set()
        self._wiped_out: set[str] = set()
        self._counties: Counter[str | None] = Counter()  # by holder, as the latest turn left them
        self._count_position(game)

    def count_turn(self, played: TrialTurn) -> None:
        self._turn += 1
        self._count_work(played)
        battles = 0
        for step in played.turn.steps:
            if leg := steps.leg_of(step):
                _unit, _origin, entered = leg
                self._visited.add(entered)
            elif isinstance(step, steps.Battle):
                battles += 1
                self._tally.battles_at.update(step.place)
                self._note_contact({faction for side in step.sides for faction in side.factions})
            elif isinstance(step, steps.Captured):
                self._tally.captures_of[step.county] += 1
                self._note_contact({step.faction or "", step.former or ""})
        self._tally.battles[self._turn][battles] += 1
        self._count_position(played.turn.after)

    def _count_work(self, played: TrialTurn) -> None:
        """Count the purchases, the cards and the losses, which are what the master would have to deal with."""
        tally = self._tally
        turn = played.turn
        before = turn.before.state
        wares = [ware for deed in played.purchases if (ware := ware_bought_by(deed))]
        forms = [card for card in turn.cards.values() if card.is_form]
        self._bought.update(wares)
        tally.purchases[self._turn][len(wares)] += 1
        tally.cards[self._turn][len(before.units) - len(before.standing) + len(forms)] += 1
        tally.units[self._turn][len(before.units)] += 1
        tally.losses[self._turn][len(before.units.keys() - turn.state.units.keys())] += 1
        self._visited.update(unit.at for unit in before.units.values())

    def _note_contact(self, factions: set[str]) -> None:
        players = factions & self._players
        if len(players) < 2:
            return
        if not self._in_contact:
            self._tally.first_contact[self._turn] += 1
        for faction in players - self._in_contact:
            self._tally.factions[faction].first_contact[self._turn] += 1
        self._in_contact |= players

    def _count_position(self, game: Game) -> None:
        state = game.state
        self._counties = Counter(county.holder for county in state.counties.values())
        strengths: Counter[str] = Counter()  # A faction with any unit is among its keys.
        for unit in state.units.values():
            strengths[unit.faction] += unit.strength
        captors = game.rules.captors
        can_conquer = {unit.faction for unit in state.units.values() if unit.kind in captors}
        coins = Counter({faction: estate.treasury for faction, estate in state.estates.items()})
        for person, purse in state.purses.items():
            coins[state.people[person].faction] += purse.treasury

        for faction, tally in self._tally.factions.items():
            tally.counties[self._turn][self._counties[faction]] += 1
            tally.strength[self._turn][strengths[faction]] += 1
            tally.money[self._turn][coins[faction]] += 1
            # A faction may start with no units, and buy some in the first turn.
            if self._turn and faction not in strengths and faction not in self._disarmed:
                self._disarmed.add(faction)
                tally.disarmed[self._turn] += 1
            can_come_back = faction in (can_conquer if faction in self._players else strengths)
            if not self._counties[faction] and not can_come_back and faction not in self._wiped_out:
                self._wiped_out.add(faction)
                tally.wiped_out[self._turn] += 1
                self._tally.note_example(faction, "wiped out", self._number)

    def finish(self) -> None:
        tally = self._tally
        tally.games += 1
        tally.games_with_visit.update(self._visited)
        for ware, count in self._bought.items():
            tally.bought.setdefault(ware, Spread())[count] += 1
        most = max(self._counties[faction] for faction in self._players)
        leaders = [faction for faction in self._players if self._counties[faction] == most]
        for faction in leaders:
            tally.factions[faction].led += Fraction(1, len(leaders))
            tally.note_example(faction, "led", self._number)
