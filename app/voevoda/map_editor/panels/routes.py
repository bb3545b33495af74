"""How the map will play: reach, routes, chokepoints and the distances between capitals."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from voevoda.base.codes import in_code_order
from voevoda.base.language import _, ngettext
from voevoda.map_editor.document import Document
from voevoda.maps.analysis import routes as ways
from voevoda.maps.model.board import Board
from voevoda.painting.map.marks import Marks
from voevoda.ui.fields import Choice, form
from voevoda.ui.page import Link, Page, Part, Toned, joined
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column

_MOST_IN_GRID = 8  # capitals


class RoutesPanel(QWidget):
    changed = Signal()
    pointed = Signal(list)  # sectors

    def __init__(self, document: Document, theme: Theme) -> None:
        super().__init__()
        self._document = document
        self.marks = Marks()
        self.what, self.unit = Choice(lambda _key: self.changed.emit()), Choice(lambda _key: self.changed.emit())
        overlays = {"reach": _("A unit's reach"), "route": _("The shortest route"), "chokepoints": _("Chokepoints")}
        self.what.offer(overlays | {"capitals": _("Between capitals")}, "reach")
        self._form = form((_("Show"), self.what), (_("Unit"), self.unit))
        self.page = Page(theme)
        self._chokepoints: tuple[Board, ways.Chokepoints] | None = None
        self.setLayout(column(self._form, self.page))

    def _links(self, codes: list[str]) -> list[Part]:
        return joined([Link(code, partial(self.pointed.emit, [code])) for code in codes]) or ["—"]

    def refresh(self) -> None:
        show = {"reach": self._reach, "route": self._route, "chokepoints": self._chokes, "capitals": self._capitals}
        self._form.setRowVisible(self.unit, self.what.key == "reach" and bool(self._document.chosen))
        with self.page as page:
            self.marks = show[self.what.key](page, self._document.plan.board)

    def _reach(self, page: Page, board: Board) -> Marks:
        if not self._document.chosen:
            page.line(Toned(_("Click the sector where the unit stands."), "faint"))
            return Marks()
        start, kinds = self._document.chosen[-1], self._document.rules.travellers
        fit = {kind.key: kind for kind in kinds if kind.is_ship == board.is_sea(start)}
        names = {key: kind.name() for key, kind in fit.items()}
        self.unit.offer(names, self.unit.key if self.unit.key in fit else next(iter(fit), None))
        moves = fit[self.unit.key].moves if fit else 1
        turns = {code: turn for code, turn in ways.reach(board, start, max(moves, 1)).items() if turn}
        page.line(
            ngettext("From {sector}, at {n} move a turn:", "From {sector}, at {n} moves a turn:", moves, sector=start)
        )
        counts = Counter(turns.values())
        for turn in (1, 2, 3):
            page.heading(ngettext("In {n} turn", "In {n} turns", turn), f" ({counts[turn]})")
            page.line(*self._links(in_code_order(code for code in turns if turns[code] == turn)))
        washes = tuple((code, 0.58 - 0.16 * turn) for code, turn in turns.items())
        return Marks(washes=washes, badges=tuple((code, str(turn)) for code, turn in turns.items()))

    def _route(self, page: Page, board: Board) -> Marks:
        chosen = self._document.chosen
        if len(chosen) < 2:
            page.line(Toned(_("Click where the route begins, and with Ctrl where it ends."), "faint"))
            return Marks()
        start, end = chosen[0], chosen[-1]
        page.heading(f"{start} → {end}")
        way = ways.shortest_way(board, start, end)
        if way is None:
            page.line(Toned(_("There is no way."), "warning"))
            return Marks()
        page.line(ngettext("{n} link", "{n} links", len(way.sectors) - 1), ": ", *self._links(way.sectors))
        for ferry in way.ferries:
            page.line(_("By ferry"), ": ", " → ".join(ferry))
        if way.ferries and not board.is_sea(end):
            page.heading(_("By land alone"))
            if dry := ways.dry_way(board, start, end):
                page.line(ngettext("{n} link", "{n} links", len(dry) - 1), ": ", *self._links(dry))
            else:
                page.line(_("There is no way."))
        return Marks(
            badges=tuple((code, str(n)) for n, code in enumerate(way.sectors) if n), ways=(tuple(way.sectors),)
        )

    def _chokes(self, page: Page, board: Board) -> Marks:
        if not self._chokepoints or self._chokepoints[0] is not board:
            self._chokepoints = board, ways.chokepoints(board)
        found = self._chokepoints[1]
        page.heading("! " + _("Whoever holds one cuts the land or the sea in two"))
        page.line(*self._links(found.sectors))
        page.heading(_("The only way between two parts"))
        page.line(*(joined([Link("–".join(one), partial(self.pointed.emit, list(one))) for one in found.links]) or "—"))
        page.heading("1–5. " + _("On the most shortest ways"))
        page.line(*self._links(found.busiest))
        return Marks(
            washes=(*((code, 0.42) for code in found.sectors), *((code, 0.18) for code in found.busiest)),
            badges=(*((code, "!") for code in found.sectors), *((c, str(n)) for n, c in enumerate(found.busiest, 1))),
            ways=tuple(found.links),
        )

    def _capitals(self, page: Page, board: Board) -> Marks:
        capitals = in_code_order(board.capitals)
        if len(capitals) < 2:
            page.line(Toned(_("Give at least two provinces a capital."), "faint"))
            return Marks()
        provinces = (board.provinces.get(board.sectors[code].province or "") for code in self._document.chosen[::-1])
        start = next((one.capital for one in provinces if one and one.capital), capitals[0])
        rows = capitals if len(capitals) <= _MOST_IN_GRID else [start]
        far = {pair: _told(*both) for pair, both in ways.capital_distances(board, rows, capitals).items()}
        legend = _(
            "In links by land, and in brackets by ferry where that is shorter. Click a province to measure from it."
        )
        page.line(Toned(legend, "faint"))
        lines = ([end, *(far.get((one, end), "") for one in rows)] for end in capitals[:400])
        page.grid([["", *rows], *lines])
        others = [end for end in capitals if end != start]
        routes = (ways.shortest_way(board, start, end) for end in others) if len(rows) > 1 else ()
        return Marks(
            washes=((start, 0.42),),
            badges=tuple((end, far[start, end]) for end in others),
            ways=tuple(tuple(way.sectors) for way in routes if way),
        )


def _told(dry: int | None, wet: int | None) -> str:
    return f"{dry or '—'}" + (f" ({wet})" if wet and wet != dry else "")
