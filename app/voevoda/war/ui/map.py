"""The Map workspace, which tells what is in a sector."""

from functools import partial
from itertools import groupby
from operator import attrgetter

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPaintEvent

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.ui.campaign.workspace import PANEL_WIDTH
from voevoda.ui.page import Link, Part, Styled, TextPage, joined
from voevoda.ui.scale import DrawnWidget, scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, row
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.visibility.view import KnownCounty, View
from voevoda.war.text.names import comma_list
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace

_ZOOM_STEP = 1.4
_MOST_PROVINCES = 100
_MOST_UNITS = 200
_PANEL_MARGIN = 10
_LEGEND_MARGIN = 2


class MapWorkspace(WarWorkspace):
    """Describes the sector that was clicked, lists the provinces, and explains the map's symbols."""

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme, edit_map: Callback) -> None:
        super().__init__(session, stage, theme)
        self._sector = ""  # the chosen one, if any
        self.page = TextPage(theme)
        legend = LegendView(session.view, theme)
        self._edit_button = button(_("Edit the map"), edit_map)
        zoom_buttons = row(
            button(_("Closer"), partial(self.map.zoom, _ZOOM_STEP)),
            button(_("Further"), partial(self.map.zoom, 1 / _ZOOM_STEP)),
            button(_("Whole map"), self.map.fit),
        )
        self.setLayout(column(self.page, legend, zoom_buttons, self._edit_button, margin=_PANEL_MARGIN))

    def map_clicked(self, sector: str, unit: str) -> None:
        is_second_click = sector == self._sector and not unit
        self._sector = "" if is_second_click else sector
        self.refresh()

    def _choose(self, sector: str) -> None:
        self._sector = sector
        self.map.follow([sector])
        self.refresh()

    def refresh(self) -> None:
        view = self.session.view
        self._edit_button.setVisible(self.session.audience.master)
        if self._sector not in view.board.sectors:
            self._sector = ""
        self.map.show_picture(MapDisplay(view, lit=(self._sector,) if self._sector else ()))
        with self.page as page:
            if self._sector:
                self._write_sector(page, self._sector)
            else:
                hint = _("Click a sector to see what is in it. Drag to move the map, and roll the wheel to zoom.")
                page.line(Styled(hint, "faint"))
            self._write_provinces(page)

    def _write_provinces(self, page: TextPage) -> None:
        board = self.session.view.board
        if board.provinces:
            page.heading(_("Provinces"))
        counties_by_province: dict[str | None, list[str]] = {}
        for code in board.counties:
            counties_by_province.setdefault(board.sectors[code].province, []).append(code)
        for key, province in list(board.provinces.items())[:_MOST_PROVINCES]:
            page.line(f"{province.name}: ", *self._links(counties_by_province.get(key, [])))

    def _write_sector(self, page: TextPage, code: str) -> None:
        view = self.session.view
        county = view.counties.get(code)
        page.heading(self.session.names.sector(code), " · ", _("county") if county else _("sea sector"))
        if province := view.board.sectors[code].province:
            capital = f" ({_('capital')})" if code in view.board.capitals else ""
            page.line(_("Province"), f": {view.board.provinces[province].name}{capital}")
        if county:
            self._write_county(page, county)
        page.line(_("Adjacent"), ": ", *self._links(in_code_order(view.board.neighbours[code])))
        self._write_items(page, code)
        self._write_units(page, code)

    def _write_county(self, page: TextPage, county: KnownCounty) -> None:
        holder: Part
        if county.holder:
            holder = self.session.view.factions[county.holder]
        elif county.seen == 0:
            holder = _("not seen")
        else:
            holder = _("none")
        page.line(_("Holder"), ": ", holder)
        names = self.session.names
        has_details = any(enterprise.owner or enterprise.income is not None for enterprise in county.enterprises)
        enterprises = comma_list(
            names.enterprise(enterprise.name, enterprise.kind) for enterprise in county.enterprises
        )
        facts = (
            (_("Ruler"), county.ruler),
            (_("Fort"), county.fort),
            (_("Enterprises"), "" if has_details else enterprises),
            (_("Pillage falls due in turn"), county.pillage_due),
        )
        for caption, value in facts:
            if value:
                page.line(f"{caption}: {value}")
        if has_details:
            page.line(_("Enterprises"), ":")
            for enterprise in county.enterprises:
                self._write_enterprise(page, enterprise)

    def _write_enterprise(self, page: TextPage, enterprise: Enterprise) -> None:
        names = self.session.names
        details = f" · {enterprise.owner}" if enterprise.owner else ""
        if enterprise.income is not None:
            details += " · " + _("income: {amount}", amount=names.goods(enterprise.income, signed=True))
        page.line(names.enterprise(enterprise.name, enterprise.kind), Styled(details, "faint"), indent=12)

    def _write_items(self, page: TextPage, sector: str) -> None:
        for code, item in self.session.view.items.items():
            if item.at == sector:
                bearer = f" — {item.bearer}" if item.bearer else ""
                page.line(_("Items:"), f" {code} ({item.name})", bearer)

    def _write_units(self, page: TextPage, sector: str) -> None:
        view = self.session.view
        tokens = [token for token in view.tokens.values() if token.at == sector]
        if tokens:
            page.heading(_("Units"))
        for faction, own in groupby(sorted(tokens[:_MOST_UNITS], key=attrgetter("faction")), attrgetter("faction")):
            page.line(view.factions[faction])
            for token in own:
                owner = Styled(f" · {token.owner}" if token.owner else "", "faint")
                page.line(Styled(token.code, "bold"), " ", self.session.names.token(token), owner, indent=12)

    def _links(self, sectors: list[str]) -> list[Part]:
        return joined([Link(code, partial(self._choose, code)) for code in sectors])


class LegendView(DrawnWidget):
    """Shows what the map's symbols mean."""

    def __init__(self, view: View, theme: Theme) -> None:
        from voevoda.war.painting.legend import Legend  # this module is loaded at every start

        super().__init__()
        width = PANEL_WIDTH - 2 * (_PANEL_MARGIN + _LEGEND_MARGIN)
        self._legend = Legend.for_window(view, width, theme.inks)
        self.setFixedHeight(scaled(self._legend.height + 2 * _LEGEND_MARGIN))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with self.painter() as painter:
            self._legend.paint(painter, QPointF(_LEGEND_MARGIN, _LEGEND_MARGIN))
