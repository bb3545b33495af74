"""The Map workspace: whose view is shown, what is in a cell, the brush, and a new state's place."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal

from voevoda.base.language import _
from voevoda.realm.rules.model.deeds import Paint
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Force
from voevoda.realm.text.names import Names, yield_name
from voevoda.realm.text.names import number as spelt
from voevoda.realm.text.report import faction_of
from voevoda.realm.ui.admission import Admission
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import Stage, Workspace
from voevoda.ui.fields import Choice, form, held_by, number, put_back
from voevoda.ui.page import Link, Page, Part, Toned, joined
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, holding, label


class MapPanel(Workspace):
    wanted = Signal(str)  # the code of something to see under States

    def __init__(self, session: RealmSession, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.cell: Cell | None = None
        self.viewer, self.page = Choice(lambda _key: self.refresh()), Page(theme)
        self.paint, self.breadth, self.richness = Choice(), Choice(), number(10, 1000, 100)
        self.breadth.offer({str(radius): f"{2 * radius + 1}×{2 * radius + 1}" for radius in range(4)}, "0")
        hint = _(
            "Drag to paint; the right button moves the map. "
            "Each stroke is one entry, and Ctrl+Z takes it back. "
            "States learn of a change when they see it."
        )
        fields = form(
            (_("Paint with"), self.paint), (_("Brush"), self.breadth), (_("A resource adds, %"), self.richness)
        )
        self._brushes, self.admission = (
            holding(column(fields, label(hint, "faint"), None, spacing=10)),
            Admission(session),
        )
        self.tabs = self._tabs(
            (self.page, _("Cell")), (self._brushes, _("Paint")), (self.admission, _("Place a state"))
        )
        self._fields = self.viewer, self.paint, self.breadth, self.richness
        self.setLayout(column(self.viewer, self.tabs, margin=10))

    def refresh(self) -> None:
        session, tab, rules = self.session, self.tabs.currentWidget(), self.session.game.rules
        viewers = {"": _("The master's view")} | {
            code: _("As seen by {state}", state=name) for code, name in session.states().items()
        }
        self.viewer.offer(viewers, self.viewer.key if self.viewer.key in viewers and tab is self.page else "")
        self.viewer.setEnabled(tab is self.page)
        paints = {f"terrain {key}": str(one.name) for key, one in rules.terrains.items()}
        paints |= {f"resource {key}": f"{_('resource')}: {one.name}" for key, one in rules.resources.items()}
        self.paint.offer(paints | {"resource ": _("no resource")}, self.paint.key or "terrain plains")
        names = session.names(self.viewer.key)
        self.map.brush = self._brush if tab is self._brushes else None
        self.map.show_view(names, self.admission.sites if tab is self.admission else [self.cell] if self.cell else ())
        with self.page as page:
            self._write_cell(page, names, self.cell) if self.cell else self._write_states(page, names)

    def _write_states(self, page: Page, names: Names) -> None:
        page.line(
            Toned(_("Click a cell to see what is in it. Drag to move the map, and turn the wheel to zoom."), "faint"),
            gap=10,
        )
        if names.view.reader:
            page.line(Toned(_("What it only remembers is dimmed."), "faint"), gap=10)
        for code, state in names.view.world.states.items():
            page.line(faction_of(state), f" ({code})", gap=1)
            links = [Link(str(city.name), partial(self._go_to, city.at)) for city in names.survey.cities_of(code)]
            page.line(*joined(list[Part](links)), indent=18, gap=6)
        if not names.view.world.states:
            page.line(
                _("No state has joined yet."),
                " ",
                Link(_("Place a state"), partial(self.tabs.setCurrentWidget, self.admission)),
            )

    def _write_cell(self, page: Page, names: Names, at: Cell) -> None:
        view = names.view
        page.heading(names.place(at))
        if not view.planet.is_known(at):
            page.line(Toned(_("It has never seen this cell."), "faint"))
        else:
            ground = names.survey.terrain(at)
            facts = [
                f"{yield_name(key)} {spelt(getattr(ground, key))}" for key in ("food", "production", "money", "science")
            ]
            page.line(
                ", ".join([*facts, f"{_('step cost')} {spelt(ground.cost)}", f"{_('defence')} {spelt(ground.defence)}"])
            )
            if not view.sight & view.planet.bit(at):
                page.line(Toned(_("as last seen"), "warning"))
        for thing in names.things_at(at):
            page.heading(
                Link(names.thing(thing.code), partial(self.wanted.emit, thing.code)),
                " · ",
                faction_of(view.world.states[thing.owner]),
            )
            for line in names.members(thing) if isinstance(thing, Force) else ():
                page.line(line, gap=1)
        page.heading(Link(_("All states"), partial(self._go_to, None)))

    def _go_to(self, at: Cell | None) -> None:
        self.cell = at
        self.refresh()
        if at:
            self.map.bring_into_sight(at, least=22)

    def _brush(self, at: Cell) -> list[Cell]:
        return self.session.game.planet.around(at, int(self.breadth.key))

    def cell_clicked(self, cell: Cell) -> None:
        if self.tabs.currentWidget() is self.admission:
            self.admission.toggle(cell)
        else:
            self.cell = cell
        self.refresh()

    def stroked(self, cells: tuple[Cell, ...]) -> None:
        kind, _space, key = self.paint.key.partition(" ")
        self.session.act(
            Paint(cells, key) if kind == "terrain" else Paint(cells, "", key, Fraction(self.richness.value(), 100))
        )

    def unfinished(self) -> object:
        return self.cell, self.tabs.currentIndex(), held_by(*self._fields), self.admission.unfinished()

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, tuple)
        self.cell, tab, values, admission = unfinished
        put_back(values, *self._fields)
        self.admission.resume(admission)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(tab)
