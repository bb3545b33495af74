"""The master of the rehearsal, who is timed and photographed, and the players who hand in cards."""

import time
from random import Random

import networkx as nx
from PySide6.QtWidgets import QFileDialog

from tests.map_editor.cartographer import Cartographer
from tests.master import IN_RUSSIAN_LAYOUT, Master
from tests.war.printing.common import page_texts


class Newcomer(Cartographer):
    open_tab = Master.open_tab

    def __init__(self, folder):
        self.folder, self.waits = folder, []
        super().__init__(language="ru")

    def press(self, *keys):
        for key in keys:
            start = time.perf_counter()
            super().press(key)
            self.waits.append((time.perf_counter() - start, key))

    def click(self, widget, at=None):
        start, name = time.perf_counter(), getattr(widget, "text", lambda: "a click")()
        super().click(widget, at)
        self.waits.append((time.perf_counter() - start, name))

    def sees(self, text, picture=""):
        if picture:
            self.window.grab().save(str(self.folder / f"{len(list(self.folder.glob('*.png'))):02}-{picture}.png"))
        assert text in self.text(), f"no {text!r} in\n{self.text()}"

    def names_file(self, name):
        """The system's file dialogs are not ours to rehearse."""
        QFileDialog.getOpenFileName = QFileDialog.getSaveFileName = lambda *_, **__: (str(self.folder / name), "")

    def field(self, key):
        return self.screen.workspace.slot.form.fields[key]

    def type_cards(self, cards):
        """With the keyboard left in the Russian layout."""
        self.press("Ctrl+3")
        for unit, boxes in cards.items():
            self.type(f"{unit} {boxes}".lower().translate(IN_RUSSIAN_LAYOUT) + "\n")
            assert unit in self.campaign.draft.cards, self.text()

    def print_papers(self, name):
        self.press("Ctrl+5")
        pdf = self.folder / f"{name}.pdf"
        self.screen.printing.paper_sender.ask_for_printer = lambda printer: printer.setOutputFileName(str(pdf)) or True
        self.push("Печать:")
        return page_texts(pdf.read_bytes())

    def commit_and_print(self):
        turn = self.campaign.turn
        self.press("Ctrl+4", "Ctrl+Return", "Return")
        self.sees(f"ход {turn + 1} ·", f"turn-{turn}-printing" * (turn == 1))
        pages = " ".join(self.print_papers(f"turn-{turn}"))
        assert all(str(one.name) in pages for one in self.campaign.game.state.factions.values() if not one.wild)

    def report(self):
        slowest = ", ".join(f"{name} {seconds:.2f} s" for seconds, name in sorted(self.waits, reverse=True)[:6])
        print(f"{len(self.waits)} timed keys and clicks; the slowest: {slowest}", flush=True)


def step_towards(game, start, goal):
    land = nx.Graph(game.board.links).subgraph(game.board.counties)
    return (nx.shortest_path(land, start, goal)[1:] or [goal])[0]


def players_cards(game, besieger, rally, capital):
    """One faction gathers its armies and its engine, and marches on a capital. The rest stay near home."""
    dice, state, board, cards = Random(game.state.turn), game.state, game.board, {}
    host = [one for one in state.units.values() if one.faction == besieger and one.kind in ("army", "engine")]
    goal = capital if len({one.at for one in host}) == 1 else rally
    for unit in state.units.values():
        if unit in host:
            first = step_towards(game, unit.at, goal)
            way = list(dict.fromkeys([unit.at, first, step_towards(game, first, goal)]))[1:]
            cards[unit.code] = " ".join(way[: game.kind_of(unit).actions]) or "wait"
        elif not state.factions[unit.faction].wild and dice.random() < 0.9:
            near = [code for code in sorted(board.neighbours[unit.at]) if board.is_sea(code) == board.is_sea(unit.at)]
            safe = [code for code in near if board.is_sea(code) or state.counties[code].holder in (None, unit.faction)]
            cards[unit.code] = dice.choice(safe or ["wait"])
    return cards
