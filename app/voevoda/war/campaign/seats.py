"""Which factions the computer plays."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import HandedOver
from voevoda.war.rules.computer.styles import IDLE, Style
from voevoda.war.rules.model.state import Game


class Seats(NamedTuple):
    """What the handovers of a campaign add up to."""

    styles: Mapping[str, Style] = MappingProxyType({})  # by faction, of those that the computer plays
    learner: str = ""  # the faction of whoever plays against it to learn the game

    def after(self, handovers: Iterable[HandedOver]) -> "Seats":
        """Return the seats as these handovers leave them."""
        styles = dict(self.styles)
        learner = self.learner
        for handover in handovers:
            styles |= handover.styles
            learner = handover.learner or learner
        return Seats({faction: style for faction, style in styles.items() if style}, learner)

    def in_game(self, game: Game) -> "Seats":
        """Return the seats of only those factions that are in play."""
        playing = [key for key, faction in game.state.factions.items() if not faction.retired]
        styles = {faction: self.styles[faction] for faction in playing if faction in self.styles}
        return Seats(styles, self.learner if self.learner in playing else "")

    def without_cards(self, draft: Draft, game: Game) -> list[str]:
        """Return the factions that the computer should play, and whose units wait for it with no card at all."""
        state = game.state
        units = [unit for unit in state.units.values() if unit.code not in state.standing]
        waiting = {unit.faction for unit in units if unit.code not in draft.cards}
        waiting -= {entry.computer_for for entry in draft.typed if entry.card.head in draft.cards}
        return [faction for faction, style in self.styles.items() if faction in waiting and style != IDLE]
