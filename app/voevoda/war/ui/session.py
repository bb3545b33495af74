"""An open War campaign, as its audience may see it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from voevoda.base.language import ngettext
from voevoda.painting.map.saved_outlines import OutlineCache
from voevoda.ui.campaign.session import Audience, BaseSession
from voevoda.ui.host import Host
from voevoda.ui.keys import SECRETS_OFF
from voevoda.ui.resolver.turn_selection import TurnSelection
from voevoda.ui.tasks import Task
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import shortcut
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import DeedDone, Edit, MapRedrawn
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.resolve import Turn
from voevoda.war.rules.visibility.secrecy import faction_view, master_view
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.names import Names

if TYPE_CHECKING:
    from voevoda.war.campaign.chronology import Chronology
    from voevoda.war.printing.print_queue import PrintQueue
    from voevoda.war.ui.public_window import PublicWindow


_MESH_DELAY_MS = 400


class _SeenGame(NamedTuple):
    game: Game
    audience: Audience
    view: View


class WarSession(BaseSession[Campaign]):
    """Gives War's workspaces the view that the present audience may have, and what they share besides."""

    def __init__(self, campaign: Campaign, host: Host) -> None:
        super().__init__(campaign, host)
        self.outlines_of = OutlineCache(campaign.geometry)
        self._mesh_loader = Task(self)
        self.public_window: PublicWindow | None = None
        self._seen: _SeenGame | None = None

    def prepare(self) -> None:
        super().prepare()
        self.outlines_of(self.game.board).work_out_sectors()
        _kept_for_the_screen = self.view

    def greet(self) -> None:
        super().greet()
        # The map is first painted from saved outlines. A click on it needs more, which is loaded meanwhile.
        self._mesh_loader.start(self.outlines_of(self.game.board).load_mesh, after_ms=_MESH_DELAY_MS)

    def show_public_window(self, host: Host) -> None:
        """Open the window for a projector, or bring it to the front."""
        from voevoda.war.ui.public_window import PublicWindow

        if not self.public_window:
            self.public_window = PublicWindow(self.campaign.bulletin, self.outlines_of, host.theme)
            shortcut(self.public_window, SECRETS_OFF, host.hide_secrets)
            self.changed.connect(self.public_window.refresh)
        self.public_window.show_beside(host.window())

    def rebuild_public_window(self, theme: Theme) -> None:
        """Build the public window again, if it is open, in this theme and the language in use."""
        if self.public_window:
            self.public_window.rebuild(theme)

    def close(self) -> None:
        if self.public_window:
            self.public_window.close()
            self.public_window.deleteLater()
            self.public_window = None
        self._mesh_loader.abandon()
        self.tasks.run(self.outlines_of.save, cancellable=False)
        super().close()

    def reader_name(self, reader: str) -> str:
        return self.names.faction(reader)

    @cached_property
    def print_queue(self) -> "PrintQueue":
        from voevoda.war.printing.print_queue import PrintQueue

        return PrintQueue(self.campaign)

    @cached_property
    def chronology(self) -> "Chronology":
        from voevoda.war.campaign.chronology import Chronology

        return Chronology(self.campaign)

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def view(self) -> View:
        """The start of the current turn, as the audience may see it."""
        game = self.game
        audience = self.audience
        if self._seen is None or self._seen.game is not game or self._seen.audience != audience:
            view = master_view(game) if audience.master else faction_view(game, audience.faction)
            self._seen = _SeenGame(game, audience, view)
        return self._seen.view

    @property
    def names(self) -> Names:
        """What things are called, as far as the audience knows them."""
        return Names(self.view)

    def _describe_act(self, act: Sequence[Edit]) -> str:
        from voevoda.war.campaign.wording import describe_edit

        first, *rest = act
        # A deed brings with it the cards that it withdraws or writes, and those do not count.
        is_lone_deed = isinstance(first, DeedDone) and not any(isinstance(edit, DeedDone) for edit in rest)
        is_single = not rest or is_lone_deed
        if isinstance(first, MapRedrawn) or (is_single and self.audience.master):
            return describe_edit(first, self.names)
        return ngettext("{n} entry", "{n} entries", len(act))


WarTurnSelection = TurnSelection[Edit, Draft, Turn]
