"""The position that is tried, with all that is needed to draw it, and where it has come from."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from voevoda.base import progress
from voevoda.base.language import Name
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import MapGeometry
from voevoda.painting.map.mesh_outlines import MeshOutlines
from voevoda.war.rules.model.state import Game

Subject = Literal["campaign", "new campaign", "bare map"]


class Ground(NamedTuple):
    """A position on its map."""

    game: Game
    geometry: MapGeometry
    outlines: MeshOutlines

    @property
    def editable_map(self) -> EditableMap:
        return self.outlines.editable_map

    def with_game(self, game: Game) -> "Ground":
        """Return this map with another game's rules and state on it."""
        return self._replace(game=Game(self.game.board, game.rules, game.state))


class ReadyStart(NamedTuple):
    """How a game on a bare map would begin under one ready set of house rules."""

    name: Name
    game: Game


class TrialSource(NamedTuple):
    """What a way into the trial brings with it."""

    ground: Ground
    subject: Subject
    about: Callable[[], str]  # says what is tried, in the language in use
    ready_starts: Sequence[ReadyStart] = ()  # to choose from; the ground has the first


def ground_of(game: Game, editable_map: EditableMap, earlier: MeshOutlines | None = None) -> Ground:
    """Return a game on this map, whose links it takes. It is slow, so it is for another thread."""
    board, geometry = editable_map.playable
    outlines = MeshOutlines(editable_map, earlier)
    for code in progress.track(board.sectors):  # or the first painting would work these out in the window's thread
        outlines.area(code)
        outlines.edges(code)
        outlines.anchor(code)
        if not board.is_sea(code):
            outlines.shallows(code)
    return Ground(Game(replace(board, edition=game.board.edition), game.rules, game.state), geometry, outlines)
