"""An open War campaign."""

from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from voevoda.maps.model.board import Board
from voevoda.maps.model.geometry import Chart
from voevoda.storage.campaign import AnyCampaign
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import Edit
from voevoda.war.campaign.log import Log
from voevoda.war.campaign.prepared import act_of
from voevoda.war.rules.model import new_codes
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.model.position import replay
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.resolve import Turn
from voevoda.war.rules.visibility.secrecy import bulletin, opening_report, turn_report
from voevoda.war.rules.visibility.view import Bulletin, Report

if TYPE_CHECKING:  # shapely is slow to load
    from voevoda.war.campaign.relocation import Question, Relocation


class Campaign(AnyCampaign[Log, Edit, Draft, Game, Turn]):
    log_kind, draft_kind = Log, Draft
    _bulletin: tuple[int, Bulletin] | None = None  # with the commit that it is of

    def broken_invariants(self, game: Game) -> Iterator[str]:
        return broken_invariants(game)

    def leads_on(self, turn: Turn) -> bool:
        return replay(turn.before, turn.steps) == turn.state

    def chart(self, board: Board | None = None) -> Chart:
        """By default of the current map."""
        return self.log.chart((board or self.game.board).edition)

    def bulletin(self) -> Bulletin:
        """Everyone's news of the last committed turn. Nothing entered since is in it."""
        if self._bulletin is None or self._bulletin[0] != self._opening:
            before = self.game_at(self.turn - 1) if self.turn > 1 else self._left
            self._bulletin = self._opening, bulletin(before, self._left)
        return self._bulletin[1]

    def reports(self, turn: int | None = None) -> list[Report]:
        """By default the last committed turn's. Turn 0 is the opening position."""
        turn = self.turn - 1 if turn is None else turn
        if turn == 0:
            game = self.game_at(1)
            return [opening_report(game, faction) for faction in game.state.factions]
        played = self.played(turn).turn
        return [turn_report(played, faction) for faction in played.state.factions]

    def do(self, *some: Deed) -> None:
        """One act."""
        self._append(act_of(self.game, self.draft.cards.values(), some), self._head)

    def fresh_code(self, also: Collection[str] = ()) -> str:
        state = self.game.state
        return new_codes.unit_code(self.log.secret, self.game.board, [*state.units, *state.fallen, *state.items, *also])

    def fresh_serial(self, also: Collection[str] = ()) -> str:
        return new_codes.serial(self.log.secret, [*self.game.state.cards, *also])

    def fresh_enterprise(self, county: str, number: int = 0) -> str:
        return new_codes.enterprise_id(self.log.secret, county, (self._head, number))

    def redraw(self, relocation: "Relocation", answers: Mapping["Question", str]) -> None:
        """Play this turn, and those after it, on an edited map."""
        world = relocation.plan.world
        with self._changing(self._head):
            edition = self.log.store.next_id("maps")
            self.log.add_map(replace(world.board, edition=edition), world.chart)
            self.log.append(self.turn, [relocation.edits(answers, edition)])
        self.refresh()
