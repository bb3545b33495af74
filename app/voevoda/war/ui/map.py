"""The Map workspace: what is in a sector."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.painting.inks import smoothly
from voevoda.ui.campaign.workspace import PANEL_WIDTH
from voevoda.ui.page import Link, Page, Part, Toned, joined
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, row
from voevoda.war.painting.legend import Legend
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.names import describe_token, enterprise_name, listed
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.session import Session
from voevoda.war.ui.workspace import Stage, Workspace


class MapPanel(Workspace):
    def __init__(self, session: Session, stage: Stage, theme: Theme, edit_map: Do) -> None:
        super().__init__(session, stage, theme)
        self._sector = ""
        self.page = Page(theme)
        self._legend = LegendView(session.view, theme)
        self._edit = button(_("Edit the map"), edit_map)
        zoom = row(
            button(_("Closer"), partial(self.map.zoom, 1.4)),
            button(_("Further"), partial(self.map.zoom, 1 / 1.4)),
            button(_("Whole map"), self.map.fit),
        )
        self.setLayout(column(self.page, self._legend, zoom, self._edit, margin=10))

    def map_clicked(self, sector: str, unit: str) -> None:
        self._sector = "" if sector == self._sector and not unit else sector
        self.refresh()

    def _choose(self, sector: str) -> None:
        self._sector = sector
        self.map.follow([sector])
        self.refresh()

    def _links(self, codes: list[str]) -> list[Part]:
        return joined([Link(code, partial(self._choose, code)) for code in codes])

    def refresh(self) -> None:
        self._edit.setVisible(self.session.audience.master)
        self._sector = self._sector if self._sector in self.session.view.board.sectors else ""
        self.map.show_picture(Picture(self.session.view, lit=(self._sector,) if self._sector else ()))
        with self.page as page:
            if self._sector:
                self._describe(page, self._sector)
            else:
                page.line(
                    Toned(
                        _("Click a sector to see what is in it. Drag to move the map, and roll the wheel to zoom."),
                        "faint",
                    )
                )
            board = self.session.view.board
            if board.provinces:
                page.heading(_("Provinces"))
            for key, province in list(board.provinces.items())[:100]:
                counties = [code for code in board.counties if board.sectors[code].province == key]
                page.line(f"{province.name}: ", *self._links(counties))

    def _describe(self, page: Page, code: str) -> None:
        view = self.session.view
        sector, county = view.board.sectors[code], view.counties.get(code)
        page.heading(self.session.names.sector(code), " · ", _("county") if county else _("sea sector"))
        if sector.province:
            capital = f" ({_('capital')})" if code in view.board.capitals else ""
            page.line(_("Province"), f": {view.board.provinces[sector.province].name}{capital}")
        if county:
            unknown = _("not seen") if county.seen == 0 else _("nobody")
            page.line(_("Holder"), ": ", view.factions[county.holder] if county.holder else unknown)
            facts = (
                (_("Ruler"), self.session.game.state.counties[code].ruler),
                (_("Fort"), county.fort),
                (_("Enterprises"), listed(enterprise_name(one.name, one.kind) for one in county.enterprises)),
                (_("Pillage falls due in turn"), county.pillage_due),
            )
            for name, value in facts:
                if value:
                    page.line(f"{name}: {value}")
        page.line(_("Adjacent"), ": ", *self._links(in_code_order(view.board.neighbours[code])))
        for key, item in view.items.items():
            if item.at == code:
                page.line(_("Items:"), f" {key} ({item.name})", f" — {item.bearer}" * bool(item.bearer))
        if tokens := [token for token in view.tokens.values() if token.at == code]:
            page.heading(_("Units"))
        for token in tokens[:200]:
            page.line(view.factions[token.faction], " · ", Toned(token.code, "bold"), " ", describe_token(token))


class LegendView(QWidget):
    def __init__(self, view: View, theme: Theme) -> None:
        super().__init__()
        self._legend = Legend.of_symbols(view, PANEL_WIDTH - 24, theme.inks)
        self.setFixedHeight(round(self._legend.height) + 4)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with smoothly(self) as painter:
            self._legend.paint(painter, QPointF(2, 2))
