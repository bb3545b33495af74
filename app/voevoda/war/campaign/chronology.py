"""The campaign over time: its standings, its ledgers and its treaties."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from voevoda.base import progress
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.rules.model.deeds import Treaty
from voevoda.war.rules.model.facts import LedgerLine
from voevoda.war.rules.model.goods import COINS
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.economy import income_of

# What the factions are compared by.
MEASURES = ("counties", "provinces", "strength", "income")

Standings = dict[str, dict[str, int]]  # by measure, and then by faction


class _TurnEnd(NamedTuple):
    standings: Standings
    ledgers: dict[str, tuple[LedgerLine, ...]]  # by faction
    people_ledgers: dict[str, tuple[LedgerLine, ...]]  # by person


class Chronology:
    """Gathers facts from all of a campaign's turns. It reads each committed turn once, and remembers it."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        # A correction makes new commits, so what is kept by commit never goes stale.
        self._end_by_commit: dict[int, _TurnEnd] = {}
        self._treaties_by_commit: dict[int, list[Treaty]] = {}

    def standings(self) -> list[Standings]:
        """Return the standings at the start, and after each committed turn."""
        history = [_standings_in(self._campaign.game_at(1))]
        for commit in progress.track(self._commits()):
            history.append(self._end_of(commit).standings)
        return history

    def ledger(self, faction: str, person: str = "") -> list[LedgerLine]:
        """Return a faction's whole ledger, or a person's, up to what has been entered in the current turn."""
        state = self._campaign.game.state
        lines: list[LedgerLine] = []
        for commit in progress.track(self._commits()):
            end = self._end_of(commit)
            lines += end.people_ledgers.get(person, ()) if person else end.ledgers.get(faction, ())
        lines += [line for line in state.purse(Account(faction, person)).ledger if line.turn == state.turn]
        return lines

    def treaties(self) -> Iterator[tuple[int, Treaty]]:
        """Yield every treaty, after the number of the turn in which it was entered."""
        commits = self._commits()
        for turn, commit in enumerate(progress.track(commits), start=1):
            if commit not in self._treaties_by_commit:
                self._treaties_by_commit[commit] = self._treaties_of(turn)
            for treaty in self._treaties_by_commit[commit]:
                yield turn, treaty
        current_turn = len(commits) + 1
        for treaty in self._treaties_of(current_turn):
            yield current_turn, treaty

    def _commits(self) -> list[int]:
        """Return the commit that ended each turn, from the first."""
        campaign = self._campaign
        openings = campaign.log.openings(campaign.opening_of(campaign.turn))
        return list(openings.values())[1:]  # the first turn was opened by the start, and not by a commit

    def _end_of(self, commit: int) -> _TurnEnd:
        if commit not in self._end_by_commit:
            game = self._campaign.log.game(commit)
            ledgers = {faction: estate.ledger for faction, estate in game.state.estates.items()}
            people_ledgers = {person: purse.ledger for person, purse in game.state.purses.items()}
            self._end_by_commit[commit] = _TurnEnd(_standings_in(game), ledgers, people_ledgers)
        return self._end_by_commit[commit]

    def _treaties_of(self, turn: int) -> list[Treaty]:
        return [deed for deed in self._campaign.draft_of(turn).deeds if isinstance(deed, Treaty)]


def _standings_in(game: Game) -> Standings:
    """Measure every faction that is not wild. A province counts for the holder of its capital."""
    state = game.state
    strength: Counter[str] = Counter()
    for unit in state.units.values():
        strength[unit.faction] += unit.strength
    counties = Counter(county.holder for county in state.counties.values())
    capitals = Counter(state.counties[code].holder for code in game.board.capitals)
    players = [key for key, faction in state.factions.items() if not faction.wild]
    return {
        "counties": {key: counties[key] for key in players},
        "provinces": {key: capitals[key] for key in players},
        "strength": {key: strength[key] for key in players},
        "income": {key: income_of(game, key).get(COINS, 0) for key in players},
    }
