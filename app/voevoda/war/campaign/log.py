"""The log of a War campaign."""

import base64
from functools import cached_property

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from voevoda.maps.model.board import Board
from voevoda.maps.model.geometry import MapGeometry
from voevoda.storage.log import BaseLog, RecordTypes
from voevoda.storage.protocols import BoardLike
from voevoda.storage.store import Row
from voevoda.war.campaign.entries import Entry
from voevoda.war.rules.model.enrolment import everyone_named
from voevoda.war.rules.model.people import Person
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game, State
from voevoda.war.rules.model.steps import Step

_START = 1  # the id of the log's first entry


class _People(Struct):
    """As much of a stored state as tells whether it lists its people."""

    people: Raw = Raw()


def _is_without_people(stored_state: str) -> bool:
    return not msgspec.json.decode(stored_state, type=_People).people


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

    def _game(self, row: Row, state_column: str) -> Game:
        game = super()._game(row, state_column)
        if not game.state.people and _is_without_people(row[state_column]):
            game.state.people = self._people_of_older(
                game.state, is_first=row["id"] == _START and state_column == "state"
            )
        return game

    def _people_of_older(self, state: State, *, is_first: bool) -> dict[str, Person]:
        """Return the people of a state that was stored before there were any: its owners and its rulers (L1).

        Those of the opening position come first. So they keep their ids and outlive their units, and the ruler of a
        captured county is not taken for one of its captors.
        """
        if is_first:
            return everyone_named(state, {}, rulers_of=state.counties)
        first = self._first_state
        first_rulers = {county.ruler for county in first.counties.values()}
        newly_ruled = [code for code, county in state.counties.items() if county.ruler not in first_rulers]
        people = everyone_named(state, first.people, rulers_of=newly_ruled)
        return {key: replace(person, gone=state.factions[person.faction].retired) for key, person in people.items()}

    @cached_property
    def _first_state(self) -> State:
        return self.game(_START).state

    def add_map(self, board: BoardLike, geometry: object) -> None:
        """Store an edition of the map. A picture that an earlier edition holds is not stored again."""
        if isinstance(geometry, MapGeometry) and geometry.backdrop and geometry.backdrop.data:
            data = base64.b64encode(geometry.backdrop.data).decode()
            holders = self.store.values("SELECT id FROM maps WHERE json_extract(chart, '$.backdrop.data') = ?", data)
            if holders:
                without_data = replace(geometry.backdrop, data=b"")
                geometry = replace(geometry, backdrop=without_data, picture_edition=holders[0][0])
        super().add_map(board, geometry)

    def geometry(self, edition: int) -> MapGeometry:
        """Return the shapes of one edition of the map, and its picture."""
        chart = self._stored_geometry(edition)
        if not chart.picture_edition:
            return chart
        earlier = self._stored_geometry(chart.picture_edition).backdrop
        if chart.backdrop is None or earlier is None:
            raise self.store.damaged_row("maps", edition)
        return replace(chart, backdrop=replace(chart.backdrop, data=earlier.data), picture_edition=0)

    def _stored_geometry(self, edition: int) -> MapGeometry:
        chart: MapGeometry = self.store.decode("maps", self.store.row("maps", edition), "chart", MapGeometry)
        return chart
