"""The window's content while a campaign is open: the rail, the map, and the chosen workspace."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from voevoda.campaign.war.correction import Correction
from voevoda.console.curtain import Curtain
from voevoda.console.theme import Theme
from voevoda.console.war.desk import Desk
from voevoda.console.war.finder import Finder
from voevoda.console.war.map_cursor import MapCursor
from voevoda.console.war.map_panel import MapPanel
from voevoda.console.war.session import Session
from voevoda.console.war.workspace import PANEL_WIDTH, Stage, Workspace
from voevoda.console.widgets import Do, button, column, framed, label, set_role, shortcut
from voevoda.language import _, ngettext

if TYPE_CHECKING:
    from voevoda.campaign.war.tables import Survival
    from voevoda.console.war.abilities import Abilities
    from voevoda.console.war.counter import Counter
    from voevoda.console.war.journal import Journal
    from voevoda.console.war.printing import PrintPanel
    from voevoda.console.war.resolver import Resolver
    from voevoda.console.war.table.panel import Tabletop
    from voevoda.console.war.world import World
    from voevoda.war.steps import Battle

Place = Literal[
    "atlas", "counter", "desk", "resolver", "printing", "world", "journal", "abilities", "tabletop", "finder"
]
W = TypeVar("W", bound=Workspace)

# The page of the manual, and the number of its section.
HELP: dict[Place, tuple[str, int]] = {
    "atlas": ("maps", 0),
    "counter": ("campaign", 2),
    "desk": ("desk", 0),
    "resolver": ("resolver", 0),
    "printing": ("reports", 0),
    "world": ("campaign", 3),
    "journal": ("campaign", 5),
    "abilities": ("abilities", 0),
    "tabletop": ("tabletop", 0),
    "finder": ("table", 0),
}


class Unfinished(NamedTuple):
    """What is typed but not stored, while the window is built again or shows the map editor."""

    work: dict[Place, object]
    place: Place


class Screen(QWidget):
    """A workspace is the attribute that its place names. For a quick start, most are built when needed."""

    def __init__(self, session: Session, theme: Theme, edit_map: Do) -> None:
        super().__init__()
        self.session, self._theme, self._edit_map = session, theme, edit_map
        self._audience = session.audience
        stage = self.stage = Stage(session, theme)
        self.map_cursor = MapCursor(stage.map)
        self.place: Place = "desk"
        self._built: dict[Place, Workspace] = {}
        self._panels = QStackedWidget()
        self._panels.setFixedWidth(PANEL_WIDTH)
        self.desk = self._add("desk", Desk(session, stage, theme))
        self.finder = self._add("finder", Finder(session, stage, theme))
        titles: dict[Place, str] = {
            "atlas": _("Map"),
            "counter": _("Factions"),
            "desk": _("Cards"),
            "resolver": _("Resolve"),
            "printing": _("Print"),
            "world": _("World"),
            "journal": _("Journal"),
            "abilities": _("Abilities"),
            "tabletop": _("Tabletop"),
        }
        self.rail = {place: button(title, partial(self.open, place), "rail") for place, title in titles.items()}
        self.rail["abilities"].setMinimumWidth(118)  # it is the longest, and grows when it is bold
        for number, (place, one) in enumerate(self.rail.items(), start=1):
            one.setCheckable(True)
            one.setToolTip(f"Ctrl+{number}")
            shortcut(self, f"Ctrl+{number}", partial(self.open, place))

        self.title, self.notice, self.curtain = label(role="heading", wrap=False), label(), Curtain(session)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.notice.setContentsMargins(10, 4, 10, 4)
        self.notice.setMaximumHeight(80)
        self.setLayout(
            framed(
                [self.title, self.finder.box, self.curtain],
                list(self.rail.values()),
                column(stage, self.notice, spacing=0),
                self._panels,
            )
        )

        session.changed.connect(self._refresh)
        session.told.connect(self._tell)
        stage.map.clicked.connect(self._map_clicked)
        stage.map.dropped.connect(lambda unit, sector: self.workspace.token_dropped(unit, sector))
        stage.map.moves_tokens = lambda: self.workspace.moves_tokens
        shortcut(self, "Ctrl+F", self._find)
        self._before_search: Place = "counter"
        shortcut(self.finder, "Esc", lambda: self.open(self._before_search))
        self.finder.box.textEdited.connect(self._search)
        self.finder.faction_wanted.connect(self._open_faction)

    def _add(self, place: Place, workspace: W) -> W:
        self._built[place] = workspace
        self._panels.addWidget(workspace)
        return workspace

    @cached_property
    def atlas(self) -> MapPanel:
        return self._add("atlas", MapPanel(self.session, self.stage, self._theme, self._edit_map))

    @cached_property
    def counter(self) -> "Counter":
        from voevoda.console.war.counter import Counter

        return self._add("counter", Counter(self.session, self.stage, self._theme))

    @cached_property
    def resolver(self) -> "Resolver":
        from voevoda.console.war.resolver import Resolver

        resolver = Resolver(self.session, self.stage, self._theme)
        resolver.committed.connect(partial(self.open, "printing"))
        resolver.table_wanted.connect(self._open_table)
        return self._add("resolver", resolver)

    @cached_property
    def printing(self) -> "PrintPanel":
        from voevoda.console.war.printing import PrintPanel

        return self._add("printing", PrintPanel(self.session, self.stage, self._theme))

    @cached_property
    def world(self) -> "World":
        from voevoda.console.war.world import World

        world = World(self.session, self.stage, self._theme)
        world.card_wanted.connect(self._open_card)
        return self._add("world", world)

    @cached_property
    def journal(self) -> "Journal":
        from voevoda.console.war.journal import Journal

        return self._add("journal", Journal(self.session, self.stage, self._theme))

    @cached_property
    def abilities(self) -> "Abilities":
        from voevoda.console.war.abilities import Abilities

        return self._add("abilities", Abilities(self.session, self.stage, self._theme))

    @cached_property
    def tabletop(self) -> "Tabletop":
        from voevoda.console.war.table.panel import Tabletop

        tabletop = Tabletop(self.session, self.stage, self._theme, self.resolver.bench)
        tabletop.fought.connect(self._rule_from_table)
        return self._add("tabletop", tabletop)

    @property
    def correction(self) -> Correction | None:
        return self.resolver.bench.correction if "resolver" in self._built else None

    def detach(self) -> None:
        """Qt deletes a replaced screen only later, and until then it must not answer the session."""
        self.session.changed.disconnect(self._refresh)
        self.session.told.disconnect(self._tell)

    def unfinished(self) -> Unfinished:
        return Unfinished({place: one.unfinished() for place, one in self._built.items()}, self.place)

    def at_stake(self) -> list[str]:
        return [question for one in self._built.values() if (question := one.at_stake())]

    def resume(self, unfinished: Unfinished | None) -> None:
        for place, work in unfinished.work.items() if unfinished else ():
            self._at(place).resume(work)

    def _at(self, place: Place) -> Workspace:
        workspace: Workspace = getattr(self, place)
        return workspace

    @property
    def workspace(self) -> Workspace:
        return self._at(self.place)

    def open(self, place: Place) -> None:
        if self._is_switched_off(place):
            return
        if place != "finder":
            self.setFocus()  # or Qt would hand the focus to whichever of the panel's fields it finds first
            self._before_search = place
        if place != self.place and self.place == "resolver":
            self.stage.map.come_back()
        self.place = place
        self._refresh()
        self.workspace.opened()

    def undo(self) -> None:
        if not self.workspace.undo():
            self.session.undo()

    def redo(self) -> None:
        if not self.workspace.redo():
            self.session.redo()

    def take_drop(self, files: list[Path], text: str) -> None:
        if files and self.place == "world" and self.world.rosters.isVisible():
            self.world.rosters.take_file(files[0])
        elif files and self.place == "abilities":
            self.abilities.take_file(files[0])
        else:
            self.open("desk")
            self.desk.take_files(files) if files else self.desk.take_text(text)

    def _search(self) -> None:
        self._refresh() if self.place == "finder" else self.open("finder")

    def _find(self) -> None:
        self.open("finder")
        self.finder.box.selectAll()

    def _open_faction(self, faction: str) -> None:
        self.open("counter")
        self.counter.choose(faction)

    def _open_card(self, unit: str) -> None:
        self.open("desk")
        self.desk.pick(unit)

    def _open_table(self, battle: "Battle") -> None:
        self.tabletop.take(battle)
        self.open("tabletop")

    def _rule_from_table(self, battle: "Battle", outcome: "Survival") -> None:
        self.open("resolver")
        self.resolver.propose(battle, outcome)

    def _is_switched_off(self, place: Place) -> bool:
        settings = self.session.game.rules.settings
        return not {"abilities": settings.abilities, "tabletop": settings.tabletop}.get(place, True)

    def _is_closed(self, place: Place) -> bool:
        audience = self.session.audience
        return (
            (not audience.master and place in ("world", "journal", "abilities", "tabletop"))
            or self._is_switched_off(place)
            or (audience.served and place in ("resolver", "printing"))
            or (audience.hands_off and place in ("desk", "printing"))
        )

    def _refresh(self) -> None:
        session = self.session
        if self._audience != session.audience:
            for workspace in self._built.values():
                workspace.audience_changed()
        if self._is_closed(self.place):
            self.place = "resolver" if session.audience.hands_off else "counter"
        self._panels.setCurrentWidget(self.workspace)
        for place, one in self.rail.items():
            one.setChecked(place == self.place)
            one.setEnabled(not self._is_closed(place))
            one.setVisible(not self._is_switched_off(place))
        title = _("{title} · turn {turn}", title=session.view.title, turn=session.view.turn)
        if session.audience.master:
            title += " · " + ngettext("{n} card in", "{n} cards in", len(session.campaign.draft.cards))
        self.title.setText(title)
        self.curtain.refresh()
        self.stage.put(self.stage.map)
        for workspace in self._built.values():
            workspace.before_refresh()
        self.workspace.refresh()
        if self._audience != session.audience:
            self._audience = session.audience
            self.stage.map.fit()  # where the master was looking is a hint too
            self.workspace.opened()

    def _tell(self, text: str, tone: str) -> None:
        self.notice.setText(text)
        set_role(self.notice, tone)

    def _map_clicked(self, sector: str, unit: str) -> None:
        self.workspace.map_clicked(sector, unit)
