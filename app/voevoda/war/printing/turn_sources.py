"""What the papers of one committed turn are made from."""

from collections.abc import Sequence
from functools import cached_property

from voevoda.war.campaign.campaign import Campaign
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.people import Person
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.visibility.person_secrecy import own_report
from voevoda.war.rules.visibility.secrecy import faction_view, opening_report, turn_report
from voevoda.war.rules.visibility.view import Report, View


class TurnSources:
    """Holds a committed turn, and makes each report of it when it is first needed. Turn 0 is the opening position."""

    def __init__(self, commit: int, played: Turn | None, after: Game) -> None:
        self.number = played.number if played else 0
        self.commit = commit
        self.played = played
        self.after = after
        self.before = played.before if played else after
        # The next turn's game and cards. After the last turn, they have all that has been entered since.
        self.is_last = False
        self.next_game = after
        self.next_cards: Sequence[Card] = ()
        self._reports: dict[str, Report] = {}

    @classmethod
    def of_commit(cls, campaign: Campaign, commit: int) -> "TurnSources":
        """Read the turn that a commit ended, even on a line of history that the campaign has left."""
        played = campaign.played_up_to(commit).turn
        return cls(commit, played, played.after)

    def followed_by(self, next_game: Game, next_cards: Sequence[Card] = ()) -> "TurnSources":
        """Return the same turn as the last one, with what has been entered since."""
        sources = TurnSources(self.commit, self.played, self.after)
        sources.is_last = True
        sources.next_game = next_game
        sources.next_cards = next_cards
        sources._reports = self._reports
        return sources

    def report(self, faction: str) -> Report:
        """Return what a faction is told of the turn."""
        if faction not in self._reports:
            if self.played:
                self._reports[faction] = turn_report(self.played, faction)
            else:
                self._reports[faction] = opening_report(self.after, faction)
        return self._reports[faction]

    @cached_property
    def people(self) -> dict[str, Person]:
        """The people who took part in the turn, and so have slips of it, by id."""
        people = self.after.state.people
        return {key: person for key, person in people.items() if not person.gone and self.has_played(person.faction)}

    def own_report(self, person: str) -> Report:
        """Return what is a person's own in the faction's report of the turn."""
        return own_report(self.after, self.report(self.people[person].faction), person, self.played)

    @cached_property
    def public_view(self) -> View:
        """What everyone can see of the next turn's game."""
        return faction_view(self.next_game, None)

    def has_played(self, faction: str) -> bool:
        """Return whether a faction took part in the turn, and so has a report of it."""
        return _is_in_play(self.after, faction)

    def plays_on(self, faction: str) -> bool:
        """Return whether a faction takes part in the next turn, and so has cards for it."""
        return _is_in_play(self.next_game, faction)


def _is_in_play(game: Game, key: str) -> bool:
    faction = game.state.factions.get(key)
    return faction is not None and not faction.retired


class SourceCache:
    """Reads each of a campaign's turns once, and forgets them all whenever the campaign changes."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._head = 0
        self._by_turn: dict[int, TurnSources] = {}
        self._by_commit: dict[int, TurnSources] = {}

    def _catch_up(self) -> None:
        if self._head != self._campaign.head:
            self._head = self._campaign.head
            self._by_turn = {}
            self._by_commit = {}

    def of_turn(self, turn: int | None) -> TurnSources:
        """Return a turn as it now stands. None is the last committed one."""
        campaign = self._campaign
        last_turn = campaign.turn - 1
        if turn is None:
            turn = last_turn
        self._catch_up()
        if turn not in self._by_turn:
            played = campaign.played(turn).turn if turn else None
            sources = TurnSources(
                campaign.opening_of(turn + 1), played, played.after if played else campaign.game_at(1)
            )
            self._by_commit[sources.commit] = sources
            if turn == last_turn:
                sources = sources.followed_by(campaign.game, list(campaign.draft.cards.values()))
            self._by_turn[turn] = sources
        return self._by_turn[turn]

    def of_commit(self, commit: int) -> TurnSources:
        """Return a turn just as a commit left it, with nothing that was entered afterwards."""
        self._catch_up()
        if commit not in self._by_commit:
            self._by_commit[commit] = TurnSources.of_commit(self._campaign, commit)
        return self._by_commit[commit]
