"""The window's content while a War campaign is open."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLineEdit

from voevoda.base.language import _, ngettext
from voevoda.ui.campaign.screen import BaseScreen, Place
from voevoda.ui.host import Host
from voevoda.ui.keys import key_name
from voevoda.ui.map.cursor import MapCursor
from voevoda.ui.menu_items import MenuItem, MenuName
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import Callback, shortcut
from voevoda.war.campaign.demo import is_copy_of_small_demo
from voevoda.war.ui.campaign_commands import CampaignCommands
from voevoda.war.ui.clock.menu import clock_items
from voevoda.war.ui.demo_hints import DemoHints
from voevoda.war.ui.menu_items import common_items
from voevoda.war.ui.photos.picture_files import is_picture
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace

if TYPE_CHECKING:
    from voevoda.war.campaign.correction import Correction
    from voevoda.war.campaign.tabletop_battles import TableOutcome
    from voevoda.war.rules.model.steps import Battle
    from voevoda.war.ui.abilities.panel import AbilitiesWorkspace
    from voevoda.war.ui.cards.panel import CardsWorkspace
    from voevoda.war.ui.clock.header_clock import HeaderClock
    from voevoda.war.ui.computer.lesson import LessonButton
    from voevoda.war.ui.factions.panel import FactionsWorkspace
    from voevoda.war.ui.journal.panel import JournalWorkspace
    from voevoda.war.ui.map import MapWorkspace
    from voevoda.war.ui.printing.panel import PrintWorkspace
    from voevoda.war.ui.resolve.panel import ResolveWorkspace
    from voevoda.war.ui.search import SearchWorkspace
    from voevoda.war.ui.site.header_button import SiteButton
    from voevoda.war.ui.tabletop.panel import TabletopWorkspace
    from voevoda.war.ui.world.panel import WorldWorkspace


_FOR_THE_MASTER_ONLY = ("world", "journal", "abilities", "tabletop")
_CLOSED_AT_THE_COUNTER = ("resolver", "printing")
# The desk checks a card against the faction's other cards, and tells what any of its serials is.
_CLOSED_TO_AN_OWNER = ("desk",)
_CLOSED_WHEN_LEFT_ALONE = ("desk", "printing")

_REFRESH_FOR_ARRIVALS_MS = 1000
_LONGEST_WAIT_FOR_PAINTING_MS = 1000  # a window that starts minimised is not painted at all
_LONGEST_QUERY = 100
_SEARCH_BOX_WIDTH = 190


class WarScreen(BaseScreen):
    """War's workspaces around one map, and the ways from one workspace to another."""

    session: WarSession

    def __init__(self, session: WarSession, host: Host) -> None:
        self.stage = WarStage(session, host.theme)
        super().__init__(session, self.stage, first_place="desk")
        self._host = host
        self._theme = host.theme
        self._commands = CampaignCommands(session, host, self)
        self._place_before_search = "counter"
        self.header_clock: HeaderClock | None = None
        self.site_button: SiteButton | None = None
        self.lesson_button: LessonButton | None = None
        self._shown_game = session.game
        self._refresh_timer = QTimer(self, singleShot=True, interval=_REFRESH_FOR_ARRIVALS_MS)
        self._refresh_timer.timeout.connect(self._refresh_for_arrivals)
        self._start_timer = QTimer(self, singleShot=True)
        session.arrived.connect(self._show_arrivals)
        self.map_cursor = MapCursor(self.stage.map)
        self.search_box = _new_search_box()
        self._lay_out(self._list_places(), self.search_box)
        self.demo_hints: DemoHints | None = None
        if is_copy_of_small_demo(session.campaign.path):
            self.demo_hints = DemoHints(session, self.open)
            self._add_above_stage(self.demo_hints)
        self._connect_map()
        self._connect_search()
        session.rebuild_public_window(self._theme)

    def _list_places(self) -> dict[str, Place]:
        ui = "voevoda.war.ui"
        return {
            "map": Place(_("Map"), "map", ("maps", 0), lambda: self.map_panel),
            "counter": Place(_("Factions"), "shield", ("campaign", 1), lambda: self.counter, f"{ui}.factions.panel"),
            "desk": Place(_("Cards"), "clipboard-pen", ("desk", 0), lambda: self.desk, f"{ui}.cards.panel"),
            "resolver": Place(_("Resolve"), "swords", ("resolver", 0), lambda: self.resolver, f"{ui}.resolve.panel"),
            "printing": Place(_("Print"), "printer", ("reports", 0), lambda: self.printing, f"{ui}.printing.panel"),
            "world": Place(_("World"), "globe", ("campaign", 2), lambda: self.world, f"{ui}.world.panel"),
            "journal": Place(_("Journal"), "scroll-text", ("campaign", 8), lambda: self.journal, f"{ui}.journal.panel"),
            "abilities": Place(
                _("Abilities"), "sparkles", ("abilities", 0), lambda: self.abilities, f"{ui}.abilities.panel"
            ),
            "tabletop": Place(_("Tabletop"), "dices", ("tabletop", 0), lambda: self.tabletop, f"{ui}.tabletop.panel"),
            "search": Place("", "", ("table", 0), lambda: self.search),
        }

    def open_at_start(self, open_workspace: Callback) -> None:
        """Show the master the map first, and load the desk once that is painted."""
        if not self.session.audience.master:
            open_workspace()
            return

        def go_on() -> None:
            if not self._is_detached:
                self._build("desk")  # a task would first have to wait for all of PySide6's types
                open_workspace()

        self._refresh_rail()
        self._refresh_header()
        self._start_timer.timeout.connect(go_on)
        self._start_timer.start(_LONGEST_WAIT_FOR_PAINTING_MS)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._start_timer.isActive():
            self._start_timer.start(0)

    def _connect_map(self) -> None:
        """Send the map's gestures to whichever workspace is open."""
        map_view = self.stage.map
        map_view.clicked.connect(lambda sector, unit: self.workspace.map_clicked(sector, unit))
        map_view.dropped.connect(lambda unit, sector: self.workspace.token_dropped(unit, sector))
        map_view.moves_tokens = lambda: self.workspace.moves_tokens

    def _connect_search(self) -> None:
        shortcut(self, "Ctrl+F", partial(self._open_search, self.search_box.selectAll))
        self.search_box.textEdited.connect(self._show_search_results)

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        if menu == "campaign":
            return [
                *clock_items(self.session, self),
                MenuItem(_("Computer players…"), self._commands.open_seats_dialog),
                MenuItem(_("Export the opening position as a scenario…"), partial(self._commands.export_scenario, 1)),
                MenuItem(_("Export this turn's position as a scenario…"), self._commands.export_scenario),
            ]
        if menu == "edit":
            undo = partial(self.session.undo, from_outside=True)
            return [MenuItem(_("Undo the last entry by phone"), undo, is_visible=self._has_entries_by_phone)]
        if menu == "map":
            return [MenuItem(_("Edit the map"), self._host.edit_campaign_map)]
        if menu == "view":
            show_public_window = partial(self.session.show_public_window, self._host)
            return [
                MenuItem(_("Layers of the map…"), self.stage.layers.open_menu, master_only=False),
                MenuItem(_("Public window"), show_public_window, master_only=False),
                MenuItem(_("Choose on the map by keys"), self.map_cursor.activate, ("Ctrl+G",), master_only=False),
            ]
        items = common_items(menu, self._host, self._commands.open_calculator)
        if menu == "help" and self.demo_hints:
            items.append(MenuItem(_("Show the demo's hints"), self._show_demo_hints, is_visible=self._are_hints_off))
        if menu == "tools":
            items[1:1] = [
                MenuItem(_("Read tick cards with a camera"), self._open_camera),
                MenuItem(_("Watch a folder for tick cards…"), self._choose_folder_to_watch),
                MenuItem(_("Phones…"), self._open_site_dialog),
                MenuItem(_("Trial games…"), self._commands.open_trial),
            ]
        return items

    def closing_questions(self) -> list[str]:
        questions = super().closing_questions()
        if self.session.is_serving and self.session.site.connected():
            questions.append(_("Phones are connected, and will lose the site. Close the campaign?"))
        return questions

    def _open_camera(self) -> None:
        self.open("desk", self.desk.photos.open_camera)

    def _choose_folder_to_watch(self) -> None:
        self.open("desk", self.desk.photos.choose_folder)

    def _are_hints_off(self) -> bool:
        return not self.session.preferences.values.demo_hints

    def _show_demo_hints(self) -> None:
        self.session.preferences.change(demo_hints=True)
        self.session.notified.emit("", "")
        self._refresh_header()

    def _has_entries_by_phone(self) -> bool:
        return bool(self.session.campaign.draft.places_of_acts(from_outside=True))

    def _open_site_dialog(self) -> None:
        self._commands.open_site_dialog(site_made=self._add_site_button)

    def _add_site_button(self) -> None:
        if self.site_button is None:
            from voevoda.war.ui.site.header_button import SiteButton

            self.site_button = SiteButton(self.session, self._open_site_dialog)
            self._add_after_title(self.site_button)
        self.site_button.refresh()

    def _show_arrivals(self) -> None:
        """Show what has come by phone: at once in the header and at the desk, and elsewhere in a quiet moment."""
        if self._is_detached or self.place not in self._built:
            return
        self._refresh_header()
        workspace = self.workspace
        is_outdated = workspace.shows_cards or self._shown_game is not self.session.game
        if not workspace.show_arrivals() and is_outdated and not self._refresh_timer.isActive():
            self._refresh_timer.start()

    def _refresh_for_arrivals(self) -> None:
        if self._is_detached or self.workspace.show_arrivals():
            return
        if self.workspace.is_in_use:
            self._refresh_timer.start()
        else:
            self.session.changed.emit()

    def _show(self, then: Callback | None) -> None:
        if self._is_detached:
            return
        self._refresh_timer.stop()
        self._shown_game = self.session.game
        super()._show(then)

    @cached_property
    def desk(self) -> "CardsWorkspace":
        from voevoda.war.ui.cards.panel import CardsWorkspace

        return self._add("desk", CardsWorkspace(self.session, self.stage, self._theme))

    @cached_property
    def search(self) -> "SearchWorkspace":
        from voevoda.war.ui.search import SearchWorkspace

        search = SearchWorkspace(self.session, self.stage, self._theme, self.search_box)
        shortcut(search, "Esc", lambda: self.open(self._place_before_search))
        search.faction_wanted.connect(self._open_faction)
        search.person_wanted.connect(lambda person: self.open("world", lambda: self.world.show_people(person)))
        return self._add("search", search)

    @cached_property
    def map_panel(self) -> "MapWorkspace":
        from voevoda.war.ui.map import MapWorkspace

        return self._add("map", MapWorkspace(self.session, self.stage, self._theme, self._host.edit_campaign_map))

    @cached_property
    def counter(self) -> "FactionsWorkspace":
        from voevoda.war.ui.factions.panel import FactionsWorkspace

        return self._add("counter", FactionsWorkspace(self.session, self.stage, self._theme))

    @cached_property
    def resolver(self) -> "ResolveWorkspace":
        from voevoda.war.ui.resolve.panel import ResolveWorkspace

        resolver = ResolveWorkspace(self.session, self.stage, self._theme)
        resolver.committed.connect(partial(self.open, "printing"))
        resolver.table_wanted.connect(self._open_table)
        return self._add("resolver", resolver)

    @cached_property
    def printing(self) -> "PrintWorkspace":
        from voevoda.war.ui.printing.panel import PrintWorkspace

        return self._add("printing", PrintWorkspace(self.session, self.stage, self._theme))

    @cached_property
    def world(self) -> "WorldWorkspace":
        from voevoda.war.ui.world.panel import WorldWorkspace

        world = WorldWorkspace(self.session, self.stage, self._theme)
        world.card_wanted.connect(self._open_card)
        return self._add("world", world)

    @cached_property
    def journal(self) -> "JournalWorkspace":
        from voevoda.war.ui.journal.panel import JournalWorkspace

        return self._add("journal", JournalWorkspace(self.session, self.stage, self._theme))

    @cached_property
    def abilities(self) -> "AbilitiesWorkspace":
        from voevoda.war.ui.abilities.panel import AbilitiesWorkspace

        return self._add("abilities", AbilitiesWorkspace(self.session, self.stage, self._theme))

    @cached_property
    def tabletop(self) -> "TabletopWorkspace":
        from voevoda.war.ui.tabletop.panel import TabletopWorkspace

        tabletop = TabletopWorkspace(self.session, self.stage, self._theme, self.resolver.selection)
        tabletop.fought.connect(self._rule_from_table)
        return self._add("tabletop", tabletop)

    @property
    def correction(self) -> "Correction | None":
        return self.resolver.selection.correction if "resolver" in self._built else None

    @property
    def workspace(self) -> WarWorkspace:
        return cast("WarWorkspace", super().workspace)

    def _before_opening(self, place: str) -> None:
        if place != "search":
            super()._before_opening(place)
            self._place_before_search = place
        if place != self.place and self.place == "resolver":
            self.stage.map.stop_following()

    def wants_file(self, file: Path) -> bool:
        return is_picture(file) and self.place != "map"  # there it is a map to import

    def take_drop(self, files: list[Path], text: str) -> None:
        if files and is_picture(files[0]):
            self.open("desk", partial(self.desk.take_files, files))
        elif files and self.place == "world" and self.world.rosters.isVisible():
            self.world.rosters.take_file(files[0])
        elif files and self.place == "abilities":
            self.abilities.take_file(files[0])
        elif files:
            self.open("desk", partial(self.desk.take_files, files))
        else:
            self.open("desk", partial(self.desk.take_text, text))

    def _open_search(self, then: Callback | None = None) -> None:
        self._build("search")  # a blocking task would turn the next keys away
        self.open("search", then)

    def _show_search_results(self) -> None:
        if self.place == "search":
            self.refresh()
        else:
            self._open_search()

    def _open_faction(self, faction: str) -> None:
        self.open("counter", lambda: self.counter.choose_faction(faction))

    def _open_card(self, unit: str) -> None:
        self.open("desk", partial(self.desk.open_card, unit))

    def _open_table(self, battle: "Battle") -> None:
        self.tabletop.choose_battle(battle)
        self.open("tabletop")

    def _rule_from_table(self, battle: "Battle", outcome: "TableOutcome") -> None:
        self.open("resolver", lambda: self.resolver.propose_outcome(battle, outcome))

    def _is_switched_off(self, place: str) -> bool:
        settings = self.session.game.rules.settings
        if place == "abilities":
            return not settings.abilities
        if place == "tabletop":
            return not settings.tabletop
        return False

    def _is_closed(self, place: str) -> bool:
        audience = self.session.audience
        return (
            self._is_switched_off(place)
            or (not audience.master and place in _FOR_THE_MASTER_ONLY)
            or (audience.served and place in _CLOSED_AT_THE_COUNTER)
            or (self.session.hides_faction_secrets and place in _CLOSED_TO_AN_OWNER)
            or (audience.hands_off and place in _CLOSED_WHEN_LEFT_ALONE)
            or self._is_closed_to_learner(place)
        )

    def _is_closed_to_learner(self, place: str) -> bool:
        has_no_report = place == "resolver" and self.session.campaign.turn == 1
        return bool(self.session.learner) and (place == "printing" or has_no_report)

    def _fallback_place(self) -> str:
        return "resolver" if self.session.audience.hands_off else "counter"

    def _refresh_header(self) -> None:
        super()._refresh_header()
        if self.header_clock is None and self.session.clock.countdown:
            from voevoda.war.ui.clock.header_clock import HeaderClock

            self.header_clock = HeaderClock(self.session, self._theme)
            self._add_after_title(self.header_clock)
        if self.header_clock:
            self.header_clock.refresh()
        if self.session.is_serving:
            self._add_site_button()
        if self.lesson_button is None and self.session.campaign.seats.learner:
            from voevoda.war.ui.computer.lesson import LessonButton

            self.lesson_button = LessonButton(self.session, show_report=partial(self.open, "resolver"))
            self._add_after_title(self.lesson_button)
        if self.lesson_button:
            self.lesson_button.refresh()
        if self.demo_hints:
            self.demo_hints.refresh(self.place)

    def _heading(self) -> str:
        session = self.session
        title = _("{title} · turn {turn}", title=session.view.title, turn=session.view.turn)
        if not session.audience.master:
            return title
        cards = ngettext("{n} card in", "{n} cards in", len(session.campaign.draft.cards))
        return f"{title} · {cards}"


def _new_search_box() -> QLineEdit:
    box = QLineEdit(maxLength=_LONGEST_QUERY, placeholderText=_("Search ({key})", key=key_name("Ctrl+F")))
    box.setFixedWidth(scaled(_SEARCH_BOX_WIDTH))
    return box
