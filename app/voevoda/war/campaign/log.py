"""The log of a War campaign."""

from voevoda.maps.model.board import Board
from voevoda.maps.model.geometry import MapGeometry
from voevoda.storage.log import BaseLog, RecordTypes
from voevoda.war.campaign.entries import Entry
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game, State
from voevoda.war.rules.model.steps import Step


class Log(BaseLog[Game]):
    """Says which records a War campaign stores, and reads its maps."""

    types = RecordTypes("war", Entry, Game, Board, Rules, State, Step, MapGeometry)

    def used_codes(self) -> frozenset[str]:
        """Return the code of every sector that any of the campaign's maps has had."""
        rows = self.store.values("SELECT key FROM maps, json_each(board, '$.sectors')")
        return frozenset(code for (code,) in rows)

    def _board(self, edition: int) -> Board:
        board: Board = super()._board(edition)
        if board.lattice is None:  # older campaigns were stored without one
            from voevoda.maps.model.lattice import with_lattice  # only they need it

            return with_lattice(board, self.geometry(edition))
        return board

    def geometry(self, edition: int) -> MapGeometry:
        """Return the shapes of one edition of the map."""
        row = self.store.row("maps", edition)
        chart: MapGeometry = self.store.decode("maps", row, "chart", MapGeometry)
        return chart
