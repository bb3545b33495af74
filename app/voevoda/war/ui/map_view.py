"""The map on screen, as War's workspaces use it: they give it views and routes."""

from typing import TYPE_CHECKING, NamedTuple

from voevoda.base.language import Name
from voevoda.maps.model.board import Place
from voevoda.painting.inks import Inks
from voevoda.painting.map.bare import bare_content
from voevoda.painting.map.content import POLITICAL
from voevoda.painting.map.marks import Marks
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.ui.map import view as map_widget
from voevoda.ui.map.overlay import Overlay
from voevoda.war.painting.map_content import arrows_of, content_of, updated_content
from voevoda.war.rules.model.rules import default_rules
from voevoda.war.rules.visibility.view import KnownCounty, Route, View

if TYPE_CHECKING:  # shapely is slow to load
    from voevoda.maps.model.editable_map import EditableMap


class MapDisplay(NamedTuple):
    """All that a workspace wants to see on the map."""

    view: View
    routes: tuple[Route, ...] = ()
    faint_routes: tuple[Route, ...] = ()
    lit: tuple[str, ...] = ()  # sectors
    ringed: tuple[str, ...] = ()  # units
    battles: tuple[Place, ...] = ()
    marks: Marks = Marks()


class WarMapView(map_widget.MapView):
    """A map that shows one of War's views at a time."""

    def __init__(self, outlines_of: OutlinesOf, view: View, inks: Inks) -> None:
        super().__init__(outlines_of, content_of(view), inks)
        self.picture = MapDisplay(view)
        if view.factions:
            self.set_style(POLITICAL)

    def show_picture(self, picture: MapDisplay, *, slide: bool = False) -> None:
        """Show a picture. With `slide`, the tokens that have moved slide to their new places."""
        old = self.picture
        content = updated_content(self.content, old.view, picture.view)
        has_same_faint_routes = picture.faint_routes is old.faint_routes or picture.faint_routes == old.faint_routes
        overlay = Overlay(
            arrows=arrows_of(picture.routes),
            faint_arrows=self.overlay.faint_arrows if has_same_faint_routes else arrows_of(picture.faint_routes),
            lit=picture.lit,
            ringed=picture.ringed,
            battles=picture.battles,
            marks=picture.marks,
        )
        self.picture = picture
        self.show_content(content, overlay, slide=slide)

    def expect_picture(self, picture: MapDisplay) -> None:
        """Get ready for a picture that is likely to be shown next."""
        self._layers.work_ahead(updated_content(self.content, self.picture.view, picture.view), picture.battles)


def bare_view(editable_map: "EditableMap", capital_fort: int) -> View:
    """Return a view of a map that has no campaign on it yet."""
    bare = bare_content(editable_map, capital_fort)
    counties = {code: KnownCounty(holder=None, fort=county.fort) for code, county in bare.counties.items()}
    return View(Name(), turn=0, board=bare.board, rules=default_rules(), factions={}, counties=counties, tokens={})
