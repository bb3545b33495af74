"""What the site's threads may read of a campaign without touching it, and who holds the campaign for them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol, TypeVar

from voevoda.base.language import current_language
from voevoda.site.guards import fingerprint_of
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.countdown import Countdown
from voevoda.war.campaign.entries import CardEntered, Guest
from voevoda.war.campaign.links import SiteRecord
from voevoda.war.printing.print_queue import PrintQueue
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game

T = TypeVar("T")


class Snapshot(NamedTuple):
    """The campaign at one moment. It has every secret, and nothing in it is ever changed."""

    game: Game
    opening: int  # the commit, or the start, that opened the turn
    was_committed: bool  # whether this turn has been committed before, and that was taken back
    cards: Mapping[str, Card]
    entries: Mapping[str, list[CardEntered]]  # by head, those that the cards were made of
    doubted: frozenset[str]  # the units whose photographed cards wait for the master
    second_cards: frozenset[str]  # the heads on which two sources differ
    rulings: tuple[Ruling, ...]
    countdown: Countdown | None
    record: SiteRecord
    guests: Mapping[bytes, Guest]  # by the fingerprints of their tokens
    language: str  # the master's
    languages: Mapping[str, str]  # of the factions' papers, or empty for the master's

    @property
    def turn(self) -> int:
        return self.game.state.turn


def take_snapshot(campaign: Campaign, record: SiteRecord, earlier: Snapshot | None = None) -> Snapshot:
    """Read a campaign, in the thread that holds it."""
    game = campaign.game
    draft = campaign.draft
    print_queue = PrintQueue(campaign)
    choices = print_queue.choices
    if earlier and earlier.game is game and earlier.record == record:
        guests = earlier.guests
    else:
        tokens = {guest: record.token_of(guest) for guest in record.guests(game)}
        guests = {fingerprint_of(token): guest for guest, token in tokens.items() if token}
    return Snapshot(
        game=game,
        opening=campaign.basis.opening,
        was_committed=campaign.log.has_committed(campaign.turn),
        doubted=frozenset(doubt.unit for doubt in draft.doubted_photos.values() if doubt.unit),
        cards=dict(draft.cards),
        entries={head: draft.sources.standing(head) for head in draft.cards},
        second_cards=frozenset(second.head for second in draft.sources.second_cards()),
        rulings=tuple(draft.rulings),
        countdown=campaign.clock.countdown(),
        record=record,
        guests=guests,
        language=current_language(),
        languages={faction: print_queue.language_of(faction, choices) for faction in game.state.factions},
    )


class UnavailableError(Exception):
    """The campaign's holder is too busy or has closed it, and the work has not been done."""


class Holder(Protocol):
    """The window or the command line. It alone touches the campaign. The site calls it from any thread."""

    @property
    def snapshot(self) -> Snapshot:
        """The latest snapshot."""

    def catch_up(self) -> None:
        """Notice what other programs have done to the file. It is called before each request."""

    def call(self, work: Callable[[Campaign], T]) -> T:
        """Have quick work done on the campaign, and wait for it. The snapshot is fresh before it and after it."""

    def report(self, trouble: Exception) -> None:
        """Tell the master of a file that is failing, or of a crash in a page."""
