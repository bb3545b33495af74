"""150 players read their reports and send orders within a minute of a commit, while the master works in the window.

The window runs in a process of its own, as this module does when it is given a file.
"""

import gzip
import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from html import unescape
from http.client import HTTPException
from itertools import cycle, pairwise
from pathlib import Path
from random import Random
from threading import Timer

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.benchmarks.common import Figure
from tests.master import Master
from tests.war.site.phones import Phone
from tests.war.ui.site_master import close_dialog, turn_on
from voevoda.base import garbage
from voevoda.base.language import Name
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.campaign.entries import Guest
from voevoda.war.campaign.wording import short_receipt
from voevoda.war.rules.model.belongings import belongings_of
from voevoda.war.rules.model.people import Person
from voevoda.war.rules.model.state import Game, Unit

PLAYERS = 150
SECONDS_OF_ARRIVALS = 55
SECONDS_TO_THE_KILL = 15
KEY_EVERY_SECONDS = 0.15


def crowded_campaign(path):
    """Make the large demo's position with 150 people, each of whom has a unit."""
    with make_demo(path.with_suffix(".demo"), LARGE_DEMO) as demo:
        game = demo.game
        geometry = demo.geometry()
    people = dict(game.state.people)
    homes = cycle([(code, county.holder) for code, county in game.state.counties.items() if county.holder])
    units = dict(game.state.units)
    for number in range(len(people), PLAYERS):
        people[f"player{number}"] = Person(Name(f"Player {number}"), next(homes)[1])
    for number, (key, person) in enumerate(people.items()):
        if key not in game.state.people or not belongings_of(game, key).units:
            home = next(code for code, holder in homes if holder == person.faction)
            units[f"Z{number}"] = Unit(f"Z{number}", person.faction, "army", 1, home, owner=person.name)
    state = replace(game.state, turn=1, people=people, units=units, fallen={})
    Campaign.create(path, Game(game.board, game.rules, state), geometry).close()


class Player:
    """Does what a browser with an empty cache would, and times each request."""

    def __init__(self, link):
        self._root = Phone(link.rpartition("/")[0])
        self._path = link.removeprefix(self._root.link)
        self.seconds = {"report": [], "order": [], "all": []}
        self.report_bytes = 0
        self.receipt = None

    def _ask(self, path, fields=None, kind=None):
        headers = {"Accept-Encoding": "gzip", "Content-Type": "application/json"}
        start = time.perf_counter()
        answer = self._root.ask("POST" if fields else "GET", path, fields and json.dumps(fields), headers)
        for name in filter(None, ("all", kind)):
            self.seconds[name].append(time.perf_counter() - start)
        assert answer.status == 200, (path, answer)
        return answer

    def _text(self, answer):
        return (gzip.decompress(answer.body) if "Content-Encoding" in answer.headers else answer.body).decode()

    def play(self, at):
        time.sleep(max(at - time.monotonic(), 0))
        start = time.perf_counter()
        report = self._ask(self._path)
        loaded = re.findall(r'<(?:link|script|image) [^>]*(?:href|src)="([^"]*)"', self._text(report))
        self.report_bytes = len(report.body) + sum(len(self._ask(unescape(path)).body) for path in loaded)
        self.seconds["report"].append(time.perf_counter() - start)
        time.sleep(1)
        unit = re.search(r"unit=(\w+)", self._text(self._ask(f"{self._path}/orders")))[1]
        time.sleep(0.5)
        self._ask(f"{self._path}/card?unit={unit}")
        line = f"{unit}: "
        for _tap in range(2):
            reading = json.loads(self._text(self._ask(f"{self._path}/check", {"line": line})))["reading"]
            offer = re.search(r'data-line="([^"]*)"><b>', reading)
            line = unescape(offer[1]) if offer else line
            time.sleep(0.5)
        answer = self._ask(f"{self._path}/cards", {"turn": 2, "cards": line, "key": "one"}, "order")
        self.receipt = json.loads(self._text(answer))["receipt"]


def crowd_after_commit(path, *, kill):
    """Return the players, the window's longest stall, and how many receipts have no order in the file."""
    crowded_campaign(path)
    command = [sys.executable, "-m", __name__, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as window:
        players = [Player(link) for link in json.loads(window.stdout.readline())]
        dice = Random(1)
        start = time.monotonic()
        last = 2 * SECONDS_TO_THE_KILL if kill else SECONDS_OF_ARRIVALS
        if kill:
            Timer(SECONDS_TO_THE_KILL, window.kill).start()
        with ThreadPoolExecutor(len(players)) as threads:
            plays = [threads.submit(player.play, start + dice.uniform(0, last)) for player in players]
        for play in plays:
            with suppress(*([OSError, HTTPException] if kill else [])):
                play.result()
        path.with_suffix(".done").touch()
        stall = window.stdout.readline()
    with Campaign(path) as campaign:
        stored = {short_receipt(entry.sender.receipt) for entry in campaign.draft.typed if entry.sender}
    return players, stall, sum(player.receipt not in stored for player in players if player.receipt)


def measure(folder):
    players, stall, lost = crowd_after_commit(folder / "crowd.voevoda", kill=False)
    titles = {"report": "a report, with all that it loads", "order": "an order, to its receipt", "all": "any request"}
    for kind, title in titles.items():
        yield f"the site: {title}", [seconds for player in players for seconds in player.seconds[kind]]
    yield Figure("the site: orders that are lost", f"{lost} of {sum(bool(one.receipt) for one in players)}", "0")
    yield Figure("the site: the window's longest stall", f"{float(stall):.3f} s", "0.1 s")
    yield Figure("the site: the largest report", f"{max(one.report_bytes for one in players) / 1000:.0f} KB", "200 KB")
    players, _stall, lost = crowd_after_commit(folder / "killed.voevoda", kill=True)
    receipts = sum(bool(player.receipt) for player in players)
    yield Figure("the site: receipts with no order after a kill", f"{lost} of {receipts}", "0")


def run_for(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def be_the_master(path):
    """Commit, and tell the links. Then save the cycle's PDF, and type at the desk until the crowd has gone."""
    _application = QApplication([])
    QFileDialog.getSaveFileName = lambda *_arguments: (str(path.with_suffix(".pdf")), "")
    master = Master(path, "ru")
    master.waits_for_maps = False
    close_dialog(master, turn_on(master))
    master.press("Ctrl+4")
    run_for(1)
    garbage.exempt_living_objects()  # the benchmark's own modules
    master.press("Ctrl+Return", "Return")
    assert master.campaign.turn == 2
    record = master.window.session.site.record
    print(json.dumps([record.link_of(Guest("person", key)) for key in master.campaign.game.state.people]), flush=True)

    beats = [time.perf_counter()]
    clock = QTimer(interval=1)
    clock.timeout.connect(lambda: beats.append(time.perf_counter()))
    clock.start()
    run_for(1)
    master.push("Сохранить в PDF")
    assert path.with_suffix(".pdf").exists()
    master.press("Ctrl+3")
    for key in cycle("R82 M7 ;"):
        if path.with_suffix(".done").exists():
            break
        if key == ";":
            master.press("Esc")
        else:
            master.type(key)
        run_for(KEY_EVERY_SECONDS)
    print(max(later - earlier for earlier, later in pairwise(beats)), flush=True)
    master.close()


if __name__ == "__main__":
    be_the_master(Path(sys.argv[1]))
