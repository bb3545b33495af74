"""What the Map workspace is to both a master and a player: the planet, the states, and what is in a cell."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal

from voevoda.base.language import _
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Terrain
from voevoda.realm.rules.model.world import Force
from voevoda.realm.text.names import Names, as_faction, format_number, yield_name
from voevoda.realm.ui.planet_view import CELL_SIZE_TO_READ
from voevoda.realm.ui.workspace import RealmStage, ViewSession, ViewWorkspace
from voevoda.ui.page import Link, Part, Styled, TextPage, joined
from voevoda.ui.theme import Theme


class BaseMapWorkspace(ViewWorkspace):
    """Shows one view of the planet, and a page on the chosen cell. A subclass lays the page out."""

    thing_wanted = Signal(str)  # the code of something to see under States

    def __init__(self, session: ViewSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.cell: Cell | None = None
        self.page = TextPage(theme)

    def refresh(self) -> None:
        self._show_view(self.session.names())

    def cell_clicked(self, cell: Cell) -> None:
        self.cell = cell
        self.refresh()

    def _show_view(self, names: Names) -> None:
        self.map.show_view(names, self._marked_cells())
        with self.page as page:
            if self.cell:
                self._write_cell(page, names, self.cell)
            else:
                self._write_states(page, names)

    def _marked_cells(self) -> Sequence[Cell]:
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
            self.map.bring_into_sight(at, least_cell_size=CELL_SIZE_TO_READ)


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
