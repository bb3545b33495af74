"""The log of a War campaign."""

from voevoda.maps.model.board import Board
from voevoda.maps.model.geometry import Chart
from voevoda.storage.log import AnyLog, Forms
from voevoda.war.campaign.entries import Entry
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game, State
from voevoda.war.rules.model.steps import Step


class Log(AnyLog[Game]):
    forms = Forms("war", Entry, Game, Board, Rules, State, Step, Chart)

    def used_codes(self) -> frozenset[str]:
        """Of every sector that any of the campaign's maps has had."""
        return frozenset(code for (code,) in self.store.values("SELECT key FROM maps, json_each(board, '$.sectors')"))

    def _board(self, edition: int) -> Board:
        board: Board = super()._board(edition)
        if board.lattice is None:  # it was stored without one
            from voevoda.maps.model.lattice import with_lattice

            return with_lattice(board, self.chart(edition))
        return board

    def chart(self, edition: int) -> Chart:
        chart: Chart = self.store.decode("maps", self.store.row("maps", edition), "chart", Chart)
        return chart
