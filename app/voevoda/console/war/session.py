"""An open War campaign, as its audience may see it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from voevoda.campaign.war import Campaign
from voevoda.campaign.war.draft import Draft
from voevoda.campaign.war.entries import DeedDone, Edit, MapRedrawn
from voevoda.campaign.war.wording import tell_edit
from voevoda.console.core.bench import AnyBench
from voevoda.console.core.host import Host
from voevoda.console.core.session import AnySession, Audience
from voevoda.console.preferences import Preferences
from voevoda.console.theme import Theme
from voevoda.drawing.outlines import outlines_from
from voevoda.language import ngettext
from voevoda.narration.war.names import Names
from voevoda.war.resolve import Turn
from voevoda.war.secrecy import faction_view, master_view
from voevoda.war.state import Game
from voevoda.war.view import View

if TYPE_CHECKING:
    from voevoda.campaign.war.chronology import Chronology
    from voevoda.campaign.war.press import Press
    from voevoda.console.war.public_window import PublicWindow
    from voevoda.console.war.screen import Screen


class Session(AnySession[Campaign]):
    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__(campaign, preferences)
        self.outlines_of = outlines_from(campaign.chart)  # a past turn is shown on the map that it was played on
        self.outlines_of(campaign.game.board)
        self.public_window: PublicWindow | None = None
        self._seen: tuple[Game, Audience, View] | None = None

    def screen(self, theme: Theme, host: Host) -> "Screen":
        from voevoda.console.war.screen import Screen

        return Screen(self, theme, host)

    def show_public_window(self, theme: Theme, beside: QWidget) -> None:
        from voevoda.console.war.public_window import PublicWindow

        if not self.public_window:
            self.public_window = PublicWindow(self.campaign.bulletin, self.outlines_of, theme)
            self.changed.connect(self.public_window.refresh)
        self.public_window.show_beside(beside)

    def dress_public_window(self, theme: Theme) -> None:
        if self.public_window:
            self.public_window.dress(theme)

    def close(self) -> None:
        if self.public_window:
            self.public_window.close()
            self.public_window.deleteLater()
            self.public_window = None
        super().close()

    def reader_name(self, reader: str) -> str:
        return self.names.faction(reader)

    @cached_property
    def press(self) -> "Press":
        from voevoda.campaign.war.press import Press

        return Press(self.campaign)

    @cached_property
    def chronology(self) -> "Chronology":
        from voevoda.campaign.war.chronology import Chronology

        return Chronology(self.campaign)

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def view(self) -> View:
        """The start of the current turn, as the audience may see it."""
        game, audience = self.game, self.audience
        if self._seen is None or self._seen[0] is not game or self._seen[1] != audience:
            self._seen = (
                game,
                audience,
                master_view(game) if audience.master else faction_view(game, audience.faction),
            )
        return self._seen[2]

    @property
    def names(self) -> Names:
        return Names(self.view)

    def _tell_act(self, act: Sequence[Edit]) -> str:
        first, *rest = act
        # A deed brings with it the cards that it withdraws or writes.
        is_one = not rest or (isinstance(first, DeedDone) and not any(isinstance(one, DeedDone) for one in rest))
        if isinstance(first, MapRedrawn) or (is_one and self.audience.master):
            return tell_edit(first, self.names)
        return ngettext("{n} entry", "{n} entries", len(act))


Bench = AnyBench[Edit, Draft, Turn]
