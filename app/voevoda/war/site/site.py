"""What all the requests to one running site share: the way to the campaign, and what has been worked out."""

from collections.abc import Callable, Hashable
from datetime import datetime
from http import HTTPStatus
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from voevoda.base import wall_clock
from voevoda.base.errors import RefusalError
from voevoda.base.language import _, current_language
from voevoda.site.errors import RequestRefusedError
from voevoda.site.guards import Gate
from voevoda.site.turnstile import Turnstile
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import Guest
from voevoda.war.printing.turn_sources import TurnSources
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.view import Bulletin
from voevoda.war.site.maps import MapPainter
from voevoda.war.site.snapshot import Holder, Snapshot, UnavailableError

T = TypeVar("T")

_MOST_TURNS_KEPT = 6


class Presence(NamedTuple):
    """When a device last used a link."""

    guest: Guest
    device: str  # its address
    time: datetime


class Site:
    """Its methods are for a request that is inside the turnstile, unless they say otherwise."""

    def __init__(self, holder: Holder) -> None:
        self.holder = holder
        self.gate = Gate()
        self.turnstile = Turnstile()
        self.maps = MapPainter(lambda board: self.on_campaign(lambda campaign: campaign.geometry(board)))
        self.reading_photo = Lock()
        self._presences: dict[tuple[Guest, str], Presence] = {}
        self._turns: dict[tuple[int, int], TurnSources] = {}  # by the current turn's opening, and number
        self._bulletin: tuple[int, Bulletin] | None = None
        self._game: Game | None = None
        self._worked_out: dict[Hashable, Any] = {}  # for that game

    def note_presence(self, guest: Guest, device: str) -> None:
        self._presences[guest, device] = Presence(guest, device, wall_clock.now())

    def presences(self) -> list[Presence]:
        """Return who has come, the latest first. Any thread may ask."""
        return sorted(self._presences.copy().values(), key=lambda presence: presence.time, reverse=True)

    def on_campaign(self, work: Callable[[Campaign], T]) -> T:
        """Have the holder do some work. What a failing file has to say is for the master, and not for a guest."""
        try:
            with self.turnstile.stepped_aside():
                return self.holder.call(work)
        except UnavailableError:
            raise laptop_is_busy() from None
        except RefusalError as refusal:
            self.holder.report(refusal)
            problem = _("The master's laptop cannot use its file just now. Nothing is stored yet.")
            raise RequestRefusedError(HTTPStatus.SERVICE_UNAVAILABLE, problem) from None

    def played(self, snapshot: Snapshot, turn: int) -> TurnSources:
        """Return a committed turn, or for turn 0 the opening position."""
        # The opening position follows the master's setting up, until the first turn is committed.
        if snapshot.turn == 1:
            return self.worked_out(snapshot, "opening", lambda: TurnSources(snapshot.opening, None, snapshot.game))
        key = (snapshot.opening, turn)
        if key not in self._turns:
            sources = self.on_campaign(lambda campaign: _read_turn(campaign, snapshot.opening, turn))
            self._turns.setdefault(key, sources)
        self._turns[key] = self._turns.pop(key)  # so that the one in least use is dropped first
        if len(self._turns) > _MOST_TURNS_KEPT:
            del self._turns[next(iter(self._turns))]
        return self._turns[key]

    def bulletin(self, snapshot: Snapshot) -> Bulletin:
        """Return everyone's news of the last turn."""
        if self._bulletin is None or self._bulletin[0] != snapshot.opening:
            self._bulletin = self.on_campaign(lambda campaign: (campaign.basis.opening, campaign.bulletin()))
        return self._bulletin[1]

    def worked_out(self, snapshot: Snapshot, key: Hashable, work: Callable[[], T]) -> T:
        """Return the result of some work, which is kept for each language until the game is another."""
        if self._game is not snapshot.game:
            self._game = snapshot.game
            self._worked_out = {}
        kept = self._worked_out  # the work may step aside, and another request then bring a newer game
        key = (key, current_language())
        if key not in kept:
            kept[key] = work()
        result: T = kept[key]
        return result


def laptop_is_busy() -> RequestRefusedError:
    """Return the refusal of a request that has waited too long for its turn."""
    return RequestRefusedError(HTTPStatus.SERVICE_UNAVAILABLE, _("The master's laptop is busy. Nothing is stored yet."))


def _read_turn(campaign: Campaign, opening: int, turn: int) -> TurnSources:
    """Read a turn of the line of history that has this opening, even if the campaign has just left that line."""
    openings = campaign.log.openings(opening)
    if turn:
        return TurnSources.of_commit(campaign, openings[turn + 1])
    return TurnSources(openings[1], None, campaign.log.played_from(openings[2]))
