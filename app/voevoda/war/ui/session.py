"""An open War campaign, as its audience may see it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.painting.map.saved_outlines import OutlineCache
from voevoda.ui.campaign.session import Audience, BaseSession
from voevoda.ui.host import Host
from voevoda.ui.keys import SECRETS_OFF
from voevoda.ui.tasks import Task
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import shortcut
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import is_copy_of_small_demo
from voevoda.war.campaign.entries import (
    CardEntered,
    ComputerCleared,
    DeedDone,
    Edit,
    HandedOver,
    MapRedrawn,
    PhotoDoubted,
)
from voevoda.war.campaign.links import stored_site
from voevoda.war.campaign.references import missing_reference
from voevoda.war.rules.deeds.apply_deed import DeedOutcome, preview_deed
from voevoda.war.rules.deeds.known_game import game_known_to, preview_on_known_game, refuse_without_a_cause
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.deeds import BaseFactionDeed, Deed
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.state import Game, OperationCard
from voevoda.war.rules.visibility.person_secrecy import person_view
from voevoda.war.rules.visibility.secrecy import faction_view, master_view
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.names import Names
from voevoda.war.ui.clock.watch import ClockWatch

if TYPE_CHECKING:
    from voevoda.war.campaign.chronology import Chronology
    from voevoda.war.printing.print_queue import PrintQueue
    from voevoda.war.ui.photos.photo_intake import PhotoIntake
    from voevoda.war.ui.public_window import PublicWindow
    from voevoda.war.ui.site.local_site import LocalSite


_MESH_DELAY_MS = 400


class _SeenGame:
    """What one audience may know of one game."""

    def __init__(self, game: Game, audience: Audience) -> None:
        self.game = game
        self.audience = audience

    @cached_property
    def player(self) -> Account | None:
        """Whom the window is turned to. It is nobody once another program has taken that person from the faction."""
        if not self.audience.faction:
            return None
        if self.audience.person:
            person = self.game.state.people.get(self.audience.person)
            if person is None or person.gone or person.faction != self.audience.faction:
                return None
        return Account(self.audience.faction, self.audience.person)

    @cached_property
    def view(self) -> View:
        if self.audience.master:
            return master_view(self.game)
        if self.player and self.player.person:
            return person_view(self.game, self.player.person)
        return faction_view(self.game, self.player.faction if self.player else None)

    @cached_property
    def known_game(self) -> Game:
        return game_known_to(self.game, self.player) if self.player else self.game


class WarSession(BaseSession[Campaign]):
    """Gives War's workspaces the view that the present audience may have, and what they share besides."""

    folder_watch_changed = Signal()
    arrived = Signal()  # something has come by phone; unlike `changed`, it must not disturb the master

    def __init__(self, campaign: Campaign, host: Host) -> None:
        super().__init__(campaign, host)
        self.outlines_of = OutlineCache(campaign.geometry)
        self.hide_secrets = host.hide_secrets
        self._photo_intake: PhotoIntake | None = None
        self._site: LocalSite | None = None
        self._mesh_loader = Task(self)
        self.public_window: PublicWindow | None = None
        self._last_seen: _SeenGame | None = None
        self.clock = ClockWatch(self)
        self.clock.changed.connect(self._pass_countdown_on)
        self._site_reminder = _("The site for phones is off. To turn it on again, choose Tools → Phones…")
        if self._is_site_relied_on():
            self.alert = self._site_reminder

    def prepare(self) -> None:
        super().prepare()
        learner = self.campaign.seats.learner
        if learner and self.audience.master:
            self.audience = Audience(faction=learner)
        self.outlines_of(self.game.board).work_out_sectors()
        _kept_for_the_screen = self.view

    def greet(self) -> None:
        super().greet()
        # The map is first painted from saved outlines. A click on it needs more, which is loaded meanwhile.
        self._mesh_loader.start(self.outlines_of(self.game.board).load_mesh, after_ms=_MESH_DELAY_MS)

    def _is_site_relied_on(self) -> bool:
        """Return whether helpers or players have been given the site, which is off after every restart."""
        try:
            record = stored_site(self.campaign.log.store)
        except RefusalError:  # the site's own dialog will tell of that
            return False
        return record is not None and bool(record.helpers or record.takes_orders or record.links_on_slips)

    def _drop_site_reminder(self) -> None:
        if self.is_serving and self._site_reminder in self.alert:
            self.raise_alert(self.alert.replace(self._site_reminder, "").strip())

    def show_public_window(self, host: Host) -> None:
        """Open the window for a projector, or bring it to the front."""
        from voevoda.war.ui.public_window import PublicWindow

        if not self.public_window:
            self.public_window = PublicWindow(self.campaign.bulletin, self.outlines_of, host.theme)
            shortcut(self.public_window, SECRETS_OFF, host.hide_secrets)
            self.changed.connect(self.public_window.refresh)
            self._pass_countdown_on()
        self.public_window.show_beside(host.window())

    def _pass_countdown_on(self) -> None:
        if self.public_window:
            self.public_window.show_countdown(self.clock.countdown)

    def catch_up(self) -> None:
        super().catch_up()
        if not self._is_closed and not self.tasks.is_busy and self.clock.read():  # another window may have moved it
            self.changed.emit()

    def rebuild_public_window(self, theme: Theme) -> None:
        """Build the public window again, if it is open, in this theme and the language in use."""
        if self.public_window:
            self.public_window.rebuild(theme)

    def close(self) -> None:
        if self._site:
            self._site.turn_off()
        self.clock.stop()
        if self.public_window:
            self.public_window.close()
            self.public_window.deleteLater()
            self.public_window = None
        self._mesh_loader.abandon()
        if self._photo_intake:
            self._photo_intake.close()
        self.tasks.run(self.outlines_of.save, cancellable=False)
        super().close()

    def reader_name(self, reader: str) -> str:
        return self.names.faction(reader)

    @property
    def player_name(self) -> str:
        return self.names.person(self.audience.person) or super().player_name

    @cached_property
    def print_queue(self) -> "PrintQueue":
        from voevoda.war.printing.print_queue import PrintQueue

        return PrintQueue(self.campaign)

    @property
    def photo_intake(self) -> "PhotoIntake":
        if self._photo_intake is None:
            from voevoda.war.ui.photos.photo_intake import PhotoIntake

            self._photo_intake = PhotoIntake(self, self.clock)
            self._photo_intake.watch_changed.connect(self.folder_watch_changed)
        return self._photo_intake

    @property
    def is_watching_folder(self) -> bool:
        """Whether a folder is being watched for pictures of tick cards."""
        return self._photo_intake is not None and self._photo_intake.watch is not None

    @property
    def site(self) -> "LocalSite":
        if self._site is None:
            from voevoda.war.ui.site.local_site import LocalSite

            self._site = LocalSite(self)
            self._site.arrived.connect(self.arrived)
            self._site.changed.connect(self._drop_site_reminder)
            self.clock.changed.connect(self._site.refresh_snapshot)
        return self._site

    @property
    def is_serving(self) -> bool:
        """Whether the site is on."""
        return self._site is not None and self._site.is_on

    def record(self, edits: Sequence[Edit], notice: str = "") -> bool:
        """Store edits, unless a helper's deed has taken away what one of their cards names since it was read."""
        for edit in edits:
            if isinstance(edit, CardEntered) and (missing := missing_reference(self.game, edit)):
                problem = _("The card “{card}” no longer applies: {unit} is not in play.", card=edit.text, unit=missing)
                self.show_refusal(RefusalError(problem))
                return False
        return super().record(edits, notice)

    @cached_property
    def chronology(self) -> "Chronology":
        from voevoda.war.campaign.chronology import Chronology

        return Chronology(self.campaign)

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def _seen(self) -> _SeenGame:
        seen = self._last_seen
        if seen is None or seen.game is not self.game or seen.audience != self.audience:
            seen = self._last_seen = _SeenGame(self.game, self.audience)
        return seen

    @property
    def view(self) -> View:
        """The start of the current turn, as the audience may see it."""
        return self._seen.view

    @property
    def player(self) -> Account | None:
        """The faction or the person that the window is turned to, if any."""
        return self._seen.player

    @property
    def learner(self) -> str:
        """The faction that the window is turned to, if that is the one which a learner plays against the computer."""
        faction = self.audience.faction
        is_own_keyboard = faction and self.audience == Audience(faction=faction)
        return faction if faction and is_own_keyboard and faction == self.campaign.seats.learner else ""

    @property
    def may_undo(self) -> bool:
        """Whether Undo is on. A learner can take back their own entries, but not the setting up of the game."""
        if not self.learner:
            return super().may_undo
        acts = self.campaign.draft.acts
        return bool(acts) and not isinstance(acts[-1][0], HandedOver)

    def undo(self, *, from_outside: bool = False) -> None:
        """Take back the last act, unless it is the one that entered all the demo's ready cards."""
        campaign = self.campaign
        has_only_ready_cards = campaign.turn == 1 and len(campaign.draft.acts) == 1
        if has_only_ready_cards and is_copy_of_small_demo(campaign.path):
            self.notified.emit(_("These cards came with the demo. To change one, type it again."), "")
        else:
            super().undo(from_outside=from_outside)

    def cards_on_desk(self) -> dict[str, Card]:
        """Return the stored cards that the desk may work with, by head. A learner's desk has only their own."""
        cards = self.campaign.draft.cards
        if learner := self.learner:
            return {head: card for head, card in cards.items() if self.game.faction_of(head) == learner}
        return cards

    @property
    def hides_faction_secrets(self) -> bool:
        """Whether the window is turned to a person who may know only their own (L4)."""
        return bool(self.audience.person) and (not self.player or self.game.knows_only_own(self.player.person))

    def known_cards(self) -> dict[str, OperationCard]:
        """Return the operation cards that the audience may know of, by serial."""
        if self.audience.master:
            return self.game.state.cards
        if self.player is None:
            return {}
        cards = self._seen.known_game.state.cards
        return {serial: card for serial, card in cards.items() if card.faction == self.player.faction}

    def preview_deed(self, deed: Deed) -> DeedOutcome:
        """Return how a deed would go, as far as the audience may know it."""
        if self.player and isinstance(deed, BaseFactionDeed):
            return preview_on_known_game(self._seen.known_game, deed)
        return preview_deed(self.game, deed)

    def do_deed(self, deed: Deed) -> None:
        """Do a deed that has been previewed. In front of a player, a refusal that was not foreseen gives no cause."""
        if self.player:
            refuse_without_a_cause(self.game, deed)
        self.campaign.do_deeds(deed)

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
        is_computers = isinstance(first, HandedOver | ComputerCleared)
        if isinstance(first, MapRedrawn) or ((is_single or is_computers) and self.audience.master):
            return describe_edit(first, self.names)
        photographed = [
            edit for edit in act if isinstance(edit, PhotoDoubted) or (isinstance(edit, CardEntered) and edit.photo)
        ]
        if len(photographed) == len(act):
            return ngettext("{n} tick card", "{n} tick cards", len(act))
        return ngettext("{n} entry", "{n} entries", len(act))
