"""The Map workspace: whose view is shown, what is in a cell, the brush, and a new state's place."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.realm.rules.model.deeds import Paint
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Terrain
from voevoda.realm.rules.model.world import Force
from voevoda.realm.text.names import Names, as_faction, format_number, yield_name
from voevoda.realm.ui.admission import AdmissionForm, UnfinishedAdmission
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import RealmStage, RealmWorkspace
from voevoda.ui.fields import ChoiceBox, field_values, form_layout, number_box, restore_field_values
from voevoda.ui.page import Link, Part, Styled, TextPage, joined
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label, widget_of

_BRUSH_RADII = range(4)
_CELL_SIZE_TO_READ = 22  # in pixels: a link to a city zooms in at least so far


class _Unfinished(NamedTuple):
    cell: Cell | None
    tab: int
    values: list[object]
    admission: UnfinishedAdmission


class MapWorkspace(RealmWorkspace):
    """Shows the planet as the master or any state sees it, and lets the master paint it and place states on it."""

    thing_wanted = Signal(str)  # the code of something to see under States

    def __init__(self, session: RealmSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.cell: Cell | None = None
        self.viewer = ChoiceBox(lambda _key: self._ask_for_refresh())
        self.page = TextPage(theme)
        self._paint_tab = self._build_paint_tab()
        self.admission = AdmissionForm(session)
        self.tabs = self._make_tabs(
            (self.page, _("Cell")), (self._paint_tab, _("Paint")), (self.admission, _("Place a state"))
        )
        self._kept_fields = (self.viewer, self.paint, self.brush_radius, self.productivity)
        self.setLayout(column(self.viewer, self.tabs, margin=10))

    def _build_paint_tab(self) -> QWidget:
        self.paint = ChoiceBox()  # its keys are "terrain KEY" and "resource KEY"
        self.brush_radius = ChoiceBox()
        self.brush_radius.offer({str(radius): f"{2 * radius + 1}×{2 * radius + 1}" for radius in _BRUSH_RADII}, "0")
        self.productivity = number_box(10, 1000, value=100)
        fields = form_layout(
            (_("Paint with"), self.paint),
            (_("Brush"), self.brush_radius),
            (_("A resource adds, %"), self.productivity),
        )
        hint = _(
            "Drag to paint; the right button moves the map. "
            "Each stroke is one entry, and Ctrl+Z takes it back. "
            "States learn of a change when they see it."
        )
        return widget_of(column(fields, label(hint, "faint"), None, spacing=10))

    def _reader(self) -> str:
        """Return whose view is to be shown. The tabs that change the planet always show the master's."""
        is_shown = self.tabs.currentWidget() is self.page and self.viewer.key in self.session.game.world.states
        return self.viewer.key if is_shown else ""

    def slow_work(self) -> Work | None:
        return self.session.work_for_names(self._reader())

    def refresh(self) -> None:
        self._offer_viewers()
        self._offer_paints()
        names = self.session.names(self.viewer.key)
        self.map.brush = self._cells_under_brush if self.tabs.currentWidget() is self._paint_tab else None
        self.map.show_view(names, self._marked_cells())
        with self.page as page:
            if self.cell:
                self._write_cell(page, names, self.cell)
            else:
                self._write_states(page, names)

    def _offer_viewers(self) -> None:
        viewers = {"": _("The master's view")}
        for code, name in self.session.state_names().items():
            viewers[code] = _("As seen by {state}", state=name)
        self.viewer.offer(viewers, self._reader())
        self.viewer.setEnabled(self.tabs.currentWidget() is self.page)

    def _offer_paints(self) -> None:
        rules = self.session.game.rules
        paints = {f"terrain {key}": str(terrain.name) for key, terrain in rules.terrains.items()}
        for key, resource in rules.resources.items():
            paints[f"resource {key}"] = f"{_('resource')}: {resource.name}"
        paints["resource "] = _("no resource")
        self.paint.offer(paints, self.paint.key or "terrain plains")

    def _marked_cells(self) -> Sequence[Cell]:
        if self.tabs.currentWidget() is self.admission:
            return self.admission.sites
        return [self.cell] if self.cell else ()

    def _write_states(self, page: TextPage, names: Names) -> None:
        hint = _("Click a cell to see what is in it. Drag to move the map, and turn the wheel to zoom.")
        page.line(Styled(hint, "faint"), gap=10)
        if names.view.reader:
            page.line(Styled(_("What it only remembers is dimmed."), "faint"), gap=10)
        for code, state in names.view.world.states.items():
            page.line(as_faction(state), f" ({code})", gap=1)
            cities = names.survey.cities_of(code)
            links: list[Part] = [Link(str(city.name), partial(self._go_to, city.at)) for city in cities]
            page.line(*joined(links), indent=18, gap=6)
        if not names.view.world.states:
            link = Link(_("Place a state"), partial(self.tabs.setCurrentWidget, self.admission))
            page.line(_("No state has joined yet."), " ", link)

    def _write_cell(self, page: TextPage, names: Names, at: Cell) -> None:
        view = names.view
        page.heading(names.describe_land(at))
        if view.planet.is_known(at):
            page.line(_describe_terrain(names.survey.terrain(at)))
            if not view.sight & view.planet.bit(at):
                page.line(Styled(_("as last seen"), "warning"))
        else:
            page.line(Styled(_("It has never seen this cell."), "faint"))
        for thing in names.things_at(at):
            link = Link(names.thing(thing.code), partial(self.thing_wanted.emit, thing.code))
            page.heading(link, " · ", as_faction(view.world.states[thing.owner]))
            if isinstance(thing, Force):
                for member in names.describe_members(thing):
                    page.line(member, gap=1)
        page.heading(Link(_("All states"), partial(self._go_to, None)))

    def _go_to(self, at: Cell | None) -> None:
        self.cell = at
        self.refresh()
        if at:
            self.map.bring_into_sight(at, least_cell_size=_CELL_SIZE_TO_READ)

    def _cells_under_brush(self, at: Cell) -> list[Cell]:
        return self.session.game.planet.around(at, int(self.brush_radius.key))

    def cell_clicked(self, cell: Cell) -> None:
        if self.tabs.currentWidget() is self.admission:
            self.admission.toggle_site(cell)
        else:
            self.cell = cell
        self.refresh()

    def cells_brushed(self, cells: tuple[Cell, ...]) -> None:
        kind, _space, key = self.paint.key.partition(" ")
        if kind == "terrain":
            deed = Paint(cells, terrain=key)
        else:
            deed = Paint(cells, resource=key, productivity=Fraction(self.productivity.value(), 100))
        self.session.do_deeds(deed)

    def unfinished(self) -> _Unfinished:
        values = field_values(*self._kept_fields)
        return _Unfinished(self.cell, self.tabs.currentIndex(), values, self.admission.unfinished())

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self.cell = unfinished.cell
        restore_field_values(unfinished.values, *self._kept_fields)
        self.admission.resume(unfinished.admission)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(unfinished.tab)


def _describe_terrain(terrain: Terrain) -> str:
    figures = (
        (yield_name("food"), terrain.food),
        (yield_name("production"), terrain.production),
        (yield_name("money"), terrain.money),
        (yield_name("science"), terrain.science),
        (_("step cost"), terrain.cost),
        (_("defence"), terrain.defence),
    )
    return ", ".join(f"{name} {format_number(figure)}" for name, figure in figures)
