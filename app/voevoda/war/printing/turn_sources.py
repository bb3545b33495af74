"""What the papers of one committed turn are made from."""

from functools import cached_property

from voevoda.war.campaign.campaign import Campaign
from voevoda.war.rules.visibility.secrecy import faction_view, opening_report, turn_report
from voevoda.war.rules.visibility.view import Report, View


class TurnSources:
    """Holds a committed turn, and makes each report of it when it is first needed. Turn 0 is the opening position."""

    def __init__(self, campaign: Campaign, number: int) -> None:
        self.number = number
        self.is_last = number == campaign.turn - 1
        self.played = campaign.played(number).turn if number else None
        self.commit = campaign.opening_of(number + 1)
        self.after = self.played.after if self.played else campaign.game_at(1)
        self.before = self.played.before if self.played else self.after
        # The next turn's game and cards. After the last turn, they have all that has been entered since.
        self.next_game = campaign.game if self.is_last else self.after
        self.next_cards = list(campaign.draft.cards.values()) if self.is_last else []
        self._reports: dict[str, Report] = {}

    def report(self, faction: str) -> Report:
        """Return what a faction is told of the turn."""
        if faction not in self._reports:
            if self.played:
                self._reports[faction] = turn_report(self.played, faction)
            else:
                self._reports[faction] = opening_report(self.after, faction)
        return self._reports[faction]

    @cached_property
    def public_view(self) -> View:
        """What everyone can see of the next turn's game."""
        return faction_view(self.next_game, None)
