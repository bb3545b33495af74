"""The panel that shows how the map will play: reach, routes, chokepoints and the distances between capitals."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from voevoda.base.codes import in_code_order
from voevoda.base.language import _, ngettext
from voevoda.map_editor.document import MapDocument
from voevoda.maps.analysis import routes
from voevoda.maps.model.board import Board
from voevoda.painting.map.marks import Marks
from voevoda.ui.fields import ChoiceBox, form_layout
from voevoda.ui.page import Link, Part, Styled, TextPage, joined
from voevoda.ui.tasks import Task
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column

_REACH_TURNS = (1, 2, 3)
# With more capitals than this, the grid gives the distances from one of them only.
_LARGEST_AT_ONCE = 150  # sectors; a larger map's chokepoints are found in another thread
_MOST_GRID_COLUMNS = 8
_MOST_GRID_ROWS = 400

# How strongly sectors are tinted.
_STRONG_WASH = 0.42
_FAINT_WASH = 0.18
_REACH_WASH = 0.58
_REACH_WASH_FADE = 0.16  # for each turn that it takes to get there


class RoutesPanel(QWidget):
    """Answers the chosen question about the map in words, and gives the marks that show the answer on the map."""

    options_changed = Signal()
    sectors_clicked = Signal(list)  # the codes of the sectors that the master wants to be shown

    def __init__(self, document: MapDocument, theme: Theme) -> None:
        super().__init__()
        self._document = document
        self.marks = Marks()
        self._analysed_board: Board | None = None
        self._chokepoints: routes.Chokepoints | None = None  # of that board, once they are found
        self.task = Task(self)
        self.task.done.connect(self._chokepoints_found)

        questions = {
            "reach": _("A unit's reach"),
            "route": _("The shortest route"),
            "chokepoints": _("Chokepoints"),
            "capitals": _("Between capitals"),
        }
        self.question = ChoiceBox(lambda _key: self.options_changed.emit())
        self.question.offer(questions, "reach")
        self._unit_kind = ChoiceBox(lambda _key: self.options_changed.emit())
        self._form = form_layout((_("Show"), self.question), (_("Unit"), self._unit_kind))
        self._page = TextPage(theme)
        self.setLayout(column(self._form, self._page))

    def refresh(self) -> None:
        """Write the answer afresh. Each of the methods that write one returns its marks."""
        writers = {
            "reach": self._write_reach,
            "route": self._write_route,
            "chokepoints": self._write_chokepoints,
            "capitals": self._write_capitals,
        }
        question = self.question.key
        self._form.setRowVisible(self._unit_kind, question == "reach" and bool(self._document.selection))
        with self._page as page:
            self.marks = writers[question](page, self._document.editable_map.board)

    def _sector_links(self, codes: list[str]) -> list[Part]:
        return _listed([Link(code, partial(self.sectors_clicked.emit, [code])) for code in codes])

    # A unit's reach

    def _write_reach(self, page: TextPage, board: Board) -> Marks:
        if not self._document.selection:
            page.line(Styled(_("Click the sector where the unit stands."), "faint"))
            return Marks()
        start = self._document.selection[-1]
        moves = self._offer_unit_kinds(at_sea=board.is_sea(start))
        turns_to = {code: turn for code, turn in routes.turns_to_reach(board, start, max(moves, 1)).items() if turn}
        page.line(
            ngettext("From {sector}, at {n} move a turn:", "From {sector}, at {n} moves a turn:", moves, sector=start)
        )
        counts = Counter(turns_to.values())
        for turn in _REACH_TURNS:
            page.heading(ngettext("In {n} turn", "In {n} turns", turn), f" ({counts[turn]})")
            page.line(*self._sector_links(in_code_order(code for code in turns_to if turns_to[code] == turn)))
        return Marks(
            tints=tuple((code, _REACH_WASH - _REACH_WASH_FADE * turn) for code, turn in turns_to.items()),
            badges=tuple((code, str(turn)) for code, turn in turns_to.items()),
        )

    def _offer_unit_kinds(self, *, at_sea: bool) -> int:
        """Offer the kinds of unit that can stand on this terrain, and return the chosen kind's moves in a turn."""
        kinds = {kind.key: kind for kind in self._document.rules.travellers if kind.is_ship == at_sea}
        chosen = self._unit_kind.key if self._unit_kind.key in kinds else next(iter(kinds), None)
        self._unit_kind.offer({key: kind.name() for key, kind in kinds.items()}, chosen)
        return kinds[self._unit_kind.key].moves if kinds else 1

    # The shortest route

    def _write_route(self, page: TextPage, board: Board) -> Marks:
        selection = self._document.selection
        if len(selection) < 2:
            page.line(Styled(_("Click where the route begins, and with Ctrl where it ends."), "faint"))
            return Marks()
        start = selection[0]
        end = selection[-1]
        page.heading(f"{start} → {end}")
        way = routes.shortest_route(board, start, end)
        if way is None:
            page.line(Styled(_("There is no way."), "warning"))
            return Marks()
        self._write_way(page, way.sectors)
        for ferry in way.ferries:
            page.line(_("By ferry"), ": ", " → ".join(ferry))
        if way.ferries and not board.is_sea(end):
            page.heading(_("By land alone"))
            if way_by_land := routes.shortest_land_route(board, start, end):
                self._write_way(page, way_by_land)
            else:
                page.line(_("There is no way."))
        return Marks(badges=_numbered(way.sectors[1:]), ways=(tuple(way.sectors),))

    def _write_way(self, page: TextPage, sectors: list[str]) -> None:
        page.line(ngettext("{n} link", "{n} links", len(sectors) - 1), ": ", *self._sector_links(sectors))

    # Chokepoints

    def _chokepoints_found(self, chokepoints: routes.Chokepoints) -> None:
        self._chokepoints = chokepoints
        self.options_changed.emit()

    def _write_chokepoints(self, page: TextPage, board: Board) -> Marks:
        if board is not self._analysed_board:
            self._analysed_board = board
            self._chokepoints = None
            if len(board.sectors) <= _LARGEST_AT_ONCE:
                self.task.abandon()
                self._chokepoints = routes.find_chokepoints(board)
            else:
                self.task.start(partial(routes.find_chokepoints, board))
        chokepoints = self._chokepoints
        if chokepoints is None:
            page.line(Styled(_("Working…"), "faint"))
            return Marks()
        page.heading("! " + _("Whoever holds one cuts the land or the sea in two"))
        page.line(*self._sector_links(chokepoints.sectors))
        page.heading(_("The only way between two parts"))
        only_ways = [Link("–".join(ends), partial(self.sectors_clicked.emit, list(ends))) for ends in chokepoints.links]
        page.line(*_listed(only_ways))
        page.heading("1–5. " + _("On the most shortest ways"))
        page.line(*self._sector_links(chokepoints.busiest))

        washes = [(code, _STRONG_WASH) for code in chokepoints.sectors]
        washes += [(code, _FAINT_WASH) for code in chokepoints.busiest]
        badges = [(code, "!") for code in chokepoints.sectors]
        badges += _numbered(chokepoints.busiest)
        return Marks(tints=tuple(washes), badges=tuple(badges), ways=tuple(chokepoints.links))

    # Between capitals

    def _write_capitals(self, page: TextPage, board: Board) -> Marks:
        capitals = in_code_order(board.capitals)
        if len(capitals) < 2:
            page.line(Styled(_("Give at least two provinces a capital."), "faint"))
            return Marks()
        start = self._selected_capital(board) or capitals[0]
        origins = capitals if len(capitals) <= _MOST_GRID_COLUMNS else [start]
        distances = {
            ends: _describe_distance(by_land, by_ferry)
            for ends, (by_land, by_ferry) in routes.capital_distances(board, origins, capitals).items()
        }
        legend = _(
            "In links by land, and in brackets by ferry where that is shorter. Click a province to measure from it."
        )
        page.line(Styled(legend, "faint"))
        grid = [["", *origins]]
        for end in capitals[:_MOST_GRID_ROWS]:
            grid.append([end, *(distances.get((origin, end), "") for origin in origins)])
        page.grid(grid)

        others = [capital for capital in capitals if capital != start]
        ways = [routes.shortest_route(board, start, end) for end in others] if len(origins) > 1 else []
        return Marks(
            tints=((start, _STRONG_WASH),),
            badges=tuple((end, distances[start, end]) for end in others),
            ways=tuple(tuple(way.sectors) for way in ways if way),
        )

    def _selected_capital(self, board: Board) -> str | None:
        """Return the capital of the last selected county whose province has one."""
        for code in reversed(self._document.selection):
            province = board.provinces.get(board.sectors[code].province or "")
            if province and province.capital:
                return province.capital
        return None


def _listed(links: list[Link]) -> list[Part]:
    """Return the links with commas between them, or a dash if there are none."""
    return joined([*links]) or ["—"]


def _numbered(codes: list[str]) -> tuple[tuple[str, str], ...]:
    """Return badges that number these sectors from 1."""
    return tuple((code, str(number)) for number, code in enumerate(codes, start=1))


def _describe_distance(by_land: int | None, by_ferry: int | None) -> str:
    text = str(by_land or "—")
    if by_ferry and by_ferry != by_land:
        text += f" ({by_ferry})"
    return text
