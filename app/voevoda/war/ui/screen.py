"""The window's content while a War campaign is open."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QFileDialog

from voevoda.base.language import _, ngettext
from voevoda.ui.campaign.screen import AnyScreen, Place
from voevoda.ui.host import Host
from voevoda.ui.map.cursor import MapCursor
from voevoda.ui.menu_items import MenuItem, MenuName
from voevoda.ui.widgets import shortcut
from voevoda.war.campaign.correction import Correction
from voevoda.war.ui.cards import Desk
from voevoda.war.ui.map import MapPanel
from voevoda.war.ui.menu_items import common_items
from voevoda.war.ui.search import Finder
from voevoda.war.ui.session import Session
from voevoda.war.ui.workspace import Stage, Workspace

if TYPE_CHECKING:
    from voevoda.war.campaign.tabletop_battles import Survival
    from voevoda.war.rules.model.steps import Battle
    from voevoda.war.ui.abilities import Abilities
    from voevoda.war.ui.factions import Counter
    from voevoda.war.ui.journal import Journal
    from voevoda.war.ui.printing import PrintPanel
    from voevoda.war.ui.resolve import Resolver
    from voevoda.war.ui.tabletop.panel import Tabletop
    from voevoda.war.ui.world import World


class Screen(AnyScreen):
    session: Session

    def __init__(self, session: Session, host: Host) -> None:
        theme = host.theme
        stage = Stage(session, theme)
        super().__init__(session, stage, first_place="desk")
        self.stage, self._theme, self._host = stage, theme, host
        self.map_cursor = MapCursor(stage.map)
        self.desk = self._add("desk", Desk(session, stage, theme))
        self.finder = self._add("finder", Finder(session, stage, theme))
        places = {
            "atlas": Place(_("Map"), ("maps", 0), lambda: self.atlas),
            "counter": Place(_("Factions"), ("campaign", 2), lambda: self.counter, "voevoda.war.ui.factions"),
            "desk": Place(_("Cards"), ("desk", 0), lambda: self.desk),
            "resolver": Place(_("Resolve"), ("resolver", 0), lambda: self.resolver, "voevoda.war.ui.resolve"),
            "printing": Place(_("Print"), ("reports", 0), lambda: self.printing, "voevoda.war.ui.printing"),
            "world": Place(_("World"), ("campaign", 3), lambda: self.world, "voevoda.war.ui.world"),
            "journal": Place(_("Journal"), ("campaign", 5), lambda: self.journal, "voevoda.war.ui.journal"),
            "abilities": Place(_("Abilities"), ("abilities", 0), lambda: self.abilities, "voevoda.war.ui.abilities"),
            "tabletop": Place(_("Tabletop"), ("tabletop", 0), lambda: self.tabletop, "voevoda.war.ui.tabletop.panel"),
            "finder": Place("", ("table", 0), lambda: self.finder),
        }
        self._lay_out(places, self.finder.box)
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

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        host, session = self._host, self.session
        return {
            "campaign": [
                MenuItem(_("Export the opening position as a scenario…"), partial(self._export_scenario, 1)),
                MenuItem(_("Export this turn's position as a scenario…"), self._export_scenario),
            ],
            "map": [MenuItem(_("Edit the map"), host.edit_campaign_map)],
            "view": [
                MenuItem(
                    _("Public window"), partial(session.show_public_window, self._theme, host.window()), (), False
                ),
                MenuItem(_("Choose on the map by keys"), self.map_cursor.summon, ("Ctrl+G",), False),
            ],
        }.get(menu) or common_items(menu, host, self._open_calculator)

    def _open_calculator(self) -> None:
        from voevoda.war.ui.resolve.calculator import Calculator

        calculator = Calculator(self.session.game.rules, self._theme, self._host.window())
        calculator.close_with_secrets(self.session, self.curtain.draw)
        calculator.show()

    def _export_scenario(self, turn: int | None = None) -> None:
        campaign = self.session.campaign
        usual = str(campaign.path.with_suffix(".toml"))
        filters = f"{_('Scenarios')} (*.toml)"
        name, _filter = QFileDialog.getSaveFileName(self._host.window(), _("Export as a scenario"), usual, filters)
        if not name:
            return
        path = Path(name.removesuffix(".toml") + ".toml")

        def export() -> None:
            from voevoda.war.files.scenario_writer import write_scenario

            game = campaign.game_at(turn or campaign.turn)
            write_scenario(game, campaign.chart(game.board), path)

        self.session.run(export, _("Saved as {file}", file=path))

    @cached_property
    def atlas(self) -> MapPanel:
        return self._add("atlas", MapPanel(self.session, self.stage, self._theme, self._host.edit_campaign_map))

    @cached_property
    def counter(self) -> "Counter":
        from voevoda.war.ui.factions import Counter

        return self._add("counter", Counter(self.session, self.stage, self._theme))

    @cached_property
    def resolver(self) -> "Resolver":
        from voevoda.war.ui.resolve import Resolver

        resolver = Resolver(self.session, self.stage, self._theme)
        resolver.committed.connect(partial(self.open, "printing"))
        resolver.table_wanted.connect(self._open_table)
        return self._add("resolver", resolver)

    @cached_property
    def printing(self) -> "PrintPanel":
        from voevoda.war.ui.printing import PrintPanel

        return self._add("printing", PrintPanel(self.session, self.stage, self._theme))

    @cached_property
    def world(self) -> "World":
        from voevoda.war.ui.world import World

        world = World(self.session, self.stage, self._theme)
        world.card_wanted.connect(self._open_card)
        return self._add("world", world)

    @cached_property
    def journal(self) -> "Journal":
        from voevoda.war.ui.journal import Journal

        return self._add("journal", Journal(self.session, self.stage, self._theme))

    @cached_property
    def abilities(self) -> "Abilities":
        from voevoda.war.ui.abilities import Abilities

        return self._add("abilities", Abilities(self.session, self.stage, self._theme))

    @cached_property
    def tabletop(self) -> "Tabletop":
        from voevoda.war.ui.tabletop.panel import Tabletop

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
        elif files:
            self.open("desk", partial(self.desk.take_files, files))
        else:
            self.open("desk", partial(self.desk.take_text, text))

    def _search(self) -> None:
        self.refresh() if self.place == "finder" else self.open("finder")

    def _find(self) -> None:
        self.open("finder")
        self.finder.box.selectAll()

    def _open_faction(self, faction: str) -> None:
        self.open("counter", lambda: self.counter.choose(faction))

    def _open_card(self, unit: str) -> None:
        self.open("desk", partial(self.desk.pick, unit))

    def _open_table(self, battle: "Battle") -> None:
        self.tabletop.take(battle)
        self.open("tabletop")

    def _rule_from_table(self, battle: "Battle", outcome: "Survival") -> None:
        self.open("resolver", lambda: self.resolver.propose(battle, outcome))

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

    def _fallback_place(self) -> str:
        return "resolver" if self.session.audience.hands_off else "counter"

    def _heading(self) -> str:
        session = self.session
        title = _("{title} · turn {turn}", title=session.view.title, turn=session.view.turn)
        cards = ngettext("{n} card in", "{n} cards in", len(session.campaign.draft.cards))
        return f"{title} · {cards}" if session.audience.master else title

    def _map_clicked(self, sector: str, unit: str) -> None:
        self.workspace.map_clicked(sector, unit)
