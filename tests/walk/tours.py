"""Leads a walk to every place of a mode in turn, since chance alone would seldom get to them all."""

from functools import partial

from tests.walk import hands, sample_files
from tests.walk.walker import PIN
from tests.war.ui.site_master import menu_item
from voevoda.base.language import current_language
from voevoda.map_editor.editor_screen import EditorScreen
from voevoda.map_editor.tools.draw import DrawCountyTool
from voevoda.map_editor.tools.toolbox import tool_entries
from voevoda.realm.ruleset import REALM
from voevoda.realm.ui.client.mode import ClientMode
from voevoda.shell.campaign_mode import CampaignMode
from voevoda.tabletop.ui.standalone import TableMode
from voevoda.war.ui.trials.screen import TrialScreen

TRIAL_PAGES = ("terms", "report", "replay")

_MOST_STEPS_ASTRAY = 4  # in a row, before the walk is led back
_MOST_TRIES_TO_STORE = 30


class Tour:
    """Has the walker make so many gestures at each stop. It may stray from a stop, but not for long."""

    def __init__(self, walker, steps_a_stop):
        self._walker = walker
        self._steps_a_stop = steps_a_stop

    def stop_at(self, place, lead_there, share=1, *, secrets_off=False):
        """Walk about a place, for this share of the usual number of gestures."""
        walker = self._walker
        steps_astray = _MOST_STEPS_ASTRAY
        for _step in range(max(1, round(share * self._steps_a_stop))):
            if steps_astray >= _MOST_STEPS_ASTRAY:
                walker.do(f"is led to {place}", partial(self._lead, lead_there))
                steps_astray = 0
            walker.step()
            is_there = walker.place.startswith(place) and walker.has_secrets_off == secrets_off
            steps_astray = 0 if is_there else steps_astray + 1

    def _stay_until_stored(self, name, place, lead_there):
        """Go on walking about a place until something has been stored, if chance has stored nothing so far."""
        for _try in range(_MOST_TRIES_TO_STORE):
            if not self._walker.changes[name]:
                self.stop_at(place, lead_there)

    def _lead(self, lead_there):
        walker = self._walker
        walker.close_popups()
        if current_language() != walker.language:
            walker.window.set_language(walker.language)
            walker.settle()
        lead_there()

    # The ways to a place

    def _open(self, name):
        """Have this file on screen, with the secrets showing."""
        walker = self._walker
        path = walker.folder / name
        mode = walker.window.mode
        if not isinstance(mode, CampaignMode | TableMode) or mode.title != name:
            walker.window.open_file(path)
            walker.settle()
        self._show_secrets()

    def _show_secrets(self):
        walker = self._walker
        if walker.has_secrets_off:
            walker.press("Shift+F9")
            walker.type(f"{PIN}\n" if walker.window.preferences.values.pin else "\n")

    def _open_workspace(self, name, place):
        self._open(name)
        hands.click(self._walker.window.content.rail[place])

    def _hide_secrets(self, name, place):
        self._open_workspace(name, place)
        self._walker.settle()
        self._walker.press("F9")

    def _close_file(self):
        self._walker.window.close_file()
        self._walker.settle()

    def _edit_campaign_map(self, name):
        self._open(name)
        self._walker.window.edit_campaign_map()

    def _take_tool(self, tool):
        walker = self._walker
        screen = walker.window.content
        if not isinstance(screen, EditorScreen) or not screen.tool_buttons[tool].isEnabled():
            self._close_file()
            walker.window.open_file(walker.folder / sample_files.MAP)
            walker.settle()
        hands.click(walker.window.content.tool_buttons[tool])

    def _choose_new_map(self):
        self._close_file()
        self._walker.press("Ctrl+Shift+N")

    def _begin_guided_start(self):
        walker = self._walker
        self._close_file()
        walker.press("Ctrl+N")
        walker.wait_until(walker.window.content.play_button.isEnabled)
        hands.click(walker.window.content.play_button)

    def _open_trial(self, name, page):
        walker = self._walker
        if not isinstance(walker.window.content, TrialScreen):
            self._open(name)
            menu_item(walker, "Trial games…", "Обкатка…").trigger()
            walker.settle()
        runner = walker.window.content.runner
        if page != "terms" and not runner.plan.latest:
            walker.press("Ctrl+Return")
            walker.wait_until(lambda: not runner.running.is_busy)
        hands.click(walker.window.content.rail[page])
        walker.wait_until(lambda: not runner.replaying.is_busy)

    def _begin_realm_game(self):
        self._close_file()
        REALM.set_up_campaign(self._walker.window)

    # The tours

    def first_screens(self):
        self.stop_at("StartScreen", self._close_file, 0.5)
        self.stop_at("NewMapScreen", self._choose_new_map)
        self.stop_at("GuidedStartScreen", self._begin_guided_start, 2)
        self.stop_at("NewGameDialog", self._begin_realm_game, 0.5)
        self.stop_at("Manual", lambda: self._walker.press("F1"), 0.5)

    def war(self, name):
        """Go through War's workspaces, with secrets on and then off, and then edit the campaign's map."""
        places = self._rail_of(name)
        for place in reversed(places):  # so the optional ones come before the rules that could switch them off
            self.stop_at(f"WarScreen {place}", partial(self._open_workspace, name, place))
        self._stay_until_stored(name, "WarScreen desk", partial(self._open_workspace, name, "desk"))
        self.stop_at("WarScreen search", partial(self._search, name), 0.3)
        for place in ("counter", "desk", "resolver", "printing"):
            self.stop_at("WarScreen", partial(self._hide_secrets, name, place), 0.3, secrets_off=True)
        self.stop_at("EditorScreen", partial(self._edit_campaign_map, name))

    def trial(self, name):
        for page in TRIAL_PAGES:
            self.stop_at(f"TrialScreen {page}", partial(self._open_trial, name, page), 0.4)

    def realm(self, name):
        for place in self._rail_of(name):
            self.stop_at(f"RealmScreen {place}", partial(self._open_workspace, name, place))
        self._stay_until_stored(name, "RealmScreen states", partial(self._open_workspace, name, "states"))
        self.stop_at("RealmScreen", partial(self._hide_secrets, name, "map"), 0.3, secrets_off=True)

    def realm_client(self):
        for place, share in {"report": 0.2, "map": 0.1, "states": 0.2, "orders": 1}.items():
            self.stop_at(f"ClientScreen {place}", partial(self._open_client, place), share)

    def _open_client(self, place):
        walker = self._walker
        if not isinstance(walker.window.mode, ClientMode):
            self._show_secrets()
            walker.window.open_file(walker.folder / sample_files.REALM_REPORT)
            walker.settle()
        hands.click(walker.window.content.rail[place])

    def map_editor(self):
        for entry in tool_entries():
            tool = entry.tool_class
            self.stop_at(f"EditorScreen {tool.__name__}", partial(self._take_tool, tool), 0.7)
        self._stay_until_stored("a map", "EditorScreen", partial(self._take_tool, DrawCountyTool))

    def table(self):
        open_table = partial(self._open, sample_files.TABLE)
        self.stop_at("TableFileScreen", open_table, 2)
        self._stay_until_stored(sample_files.TABLE, "TableFileScreen", open_table)

    def _search(self, name):
        self._open(name)
        self._walker.press("Ctrl+F")

    def _rail_of(self, name):
        """Open a campaign, and return the workspaces that it has buttons for."""
        self._walker.do(f"opens {name}", partial(self._lead, partial(self._open, name)))
        return [place for place, button in self._walker.window.content.rail.items() if button.isVisible()]
