"""The window's content while a War campaign is open."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from voevoda.campaign.war.correction import Correction
from voevoda.console.core.host import Host
from voevoda.console.core.screen import AnyScreen, Item, Menu
from voevoda.console.theme import Theme
from voevoda.console.war.desk import Desk
from voevoda.console.war.errands import export_scenario, usual_items
from voevoda.console.war.finder import Finder
from voevoda.console.war.map_cursor import MapCursor
from voevoda.console.war.map_panel import MapPanel
from voevoda.console.war.session import Session
from voevoda.console.war.workspace import Stage, Workspace
from voevoda.console.widgets import shortcut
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

_HELP = {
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


class Screen(AnyScreen):
    session: Session
    help = _HELP

    def __init__(self, session: Session, theme: Theme, host: Host) -> None:
        super().__init__(session, stage := Stage(session, theme))
        self.stage, self._theme, self._host = stage, theme, host
        self.map_cursor = MapCursor(stage.map)
        self.desk = self._add("desk", Desk(session, stage, theme))
        self.finder = self._add("finder", Finder(session, stage, theme))
        titles = {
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
        self._lay_out(titles, self.finder.box)
        self.rail["abilities"].setMinimumWidth(118)  # it is the longest, and grows when it is bold
        stage.map.clicked.connect(self._map_clicked)
        stage.map.dropped.connect(lambda unit, sector: self.workspace.token_dropped(unit, sector))
        stage.map.moves_tokens = lambda: self.workspace.moves_tokens
        shortcut(self, "Ctrl+F", self._find)
        self._before_search = "counter"
        shortcut(self.finder, "Esc", lambda: self.open(self._before_search))
        self.finder.box.textEdited.connect(self._search)
        self.finder.faction_wanted.connect(self._open_faction)
        session.dress_public_window(theme)

    def items(self, menu: Menu) -> list[Item]:
        host, session = self._host, self.session
        return {
            "campaign": [
                Item(_("Export the opening position as a scenario…"), partial(export_scenario, session, host, 1)),
                Item(_("Export this turn's position as a scenario…"), partial(export_scenario, session, host)),
            ],
            "map": [Item(_("Edit the map"), host.edit_map)],
            "view": [
                Item(_("Public window"), partial(session.show_public_window, self._theme, host.window()), (), False),
                Item(_("Choose on the map by keys"), self.map_cursor.summon, ("Ctrl+G",), False),
            ],
        }.get(menu) or usual_items(menu, host, self)

    @cached_property
    def atlas(self) -> MapPanel:
        return self._add("atlas", MapPanel(self.session, self.stage, self._theme, self._host.edit_map))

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

    @property
    def workspace(self) -> Workspace:
        return cast("Workspace", super().workspace)

    def _before_opening(self, place: str) -> None:
        if place != "finder":
            super()._before_opening(place)
            self._before_search = place
        if place != self.place and self.place == "resolver":
            self.stage.map.come_back()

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

    def _is_switched_off(self, place: str) -> bool:
        settings = self.session.game.rules.settings
        return not {"abilities": settings.abilities, "tabletop": settings.tabletop}.get(place, True)

    def _is_closed(self, place: str) -> bool:
        audience = self.session.audience
        return (
            (not audience.master and place in ("world", "journal", "abilities", "tabletop"))
            or self._is_switched_off(place)
            or (audience.served and place in ("resolver", "printing"))
            or (audience.hands_off and place in ("desk", "printing"))
        )

    def _refuge(self) -> str:
        return "resolver" if self.session.audience.hands_off else "counter"

    def _heading(self) -> str:
        session = self.session
        title = _("{title} · turn {turn}", title=session.view.title, turn=session.view.turn)
        cards = ngettext("{n} card in", "{n} cards in", len(session.campaign.draft.cards))
        return f"{title} · {cards}" if session.audience.master else title

    def _map_clicked(self, sector: str, unit: str) -> None:
        self.workspace.map_clicked(sector, unit)
