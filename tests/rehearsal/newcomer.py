"""The master of the rehearsal, who is timed and photographed, and the players who hand in cards."""

import time
from random import Random

import networkx as nx
from PySide6.QtWidgets import QFileDialog

from tests.map_editor.cartographer import Cartographer
from tests.master import IN_RUSSIAN_LAYOUT, Master
from tests.war.printing.common import page_texts
from voevoda.ui.campaign.print_preview import PrintPreview

SHARE_OF_CARDS_HANDED_IN = 0.9


class Newcomer(Cartographer):
    """A master who times every key and click, and leaves screenshots and papers in a folder."""

    open_tab = Master.open_tab

    def __init__(self, folder):
        self.folder = folder
        self.waits = []
        super().__init__(language="ru")

    def press(self, *keys):
        for key in keys:
            start = time.perf_counter()
            super().press(key)
            self.waits.append((time.perf_counter() - start, key))

    def click(self, widget, at=None):
        name = widget.text() if hasattr(widget, "text") else "a click"
        start = time.perf_counter()
        super().click(widget, at)
        self.waits.append((time.perf_counter() - start, name))

    def sees(self, text, picture=""):
        """Check that the window shows this text, first taking a screenshot if one is named."""
        if picture:
            self.wait_for_pages()
            number = len(list(self.folder.glob("*.png")))
            self.window.grab().save(str(self.folder / f"{number:02}-{picture}.png"))
        assert text in self.text(), f"no {text!r} in\n{self.text()}"

    def wait_for_pages(self):
        """Wait for the print preview, whose pages are blank until another thread has painted them."""
        for preview in self._visible(PrintPreview):
            preview.viewport().repaint()  # this is what asks for a page
            while preview.is_painting:
                time.sleep(0.001)
                self.settle()

    def names_file(self, name):
        """Answer the system's file dialogs with this file, since they are not ours to rehearse."""
        QFileDialog.getOpenFileName = QFileDialog.getSaveFileName = lambda *_, **__: (str(self.folder / name), "")

    def field(self, key):
        return self.screen.workspace.slot.form.fields[key]

    def type_cards(self, cards):
        """Type cards at the desk, with the keyboard left in the Russian layout."""
        self.press("Ctrl+3")
        for unit, boxes in cards.items():
            self.type(f"{unit} {boxes}".lower().translate(IN_RUSSIAN_LAYOUT) + "\n")
            assert unit in self.campaign.draft.cards, self.text()

    def print_papers(self, name):
        """Print the papers into a PDF of this name, and return the text of its pages."""
        self.press("Ctrl+5")
        pdf = self.folder / f"{name}.pdf"

        def print_to_file(printer):
            printer.setOutputFileName(str(pdf))
            return True

        self.screen.printing.paper_sender.ask_for_printer = print_to_file
        self.push("Печать:")
        return page_texts(pdf.read_bytes())

    def commit_and_print(self):
        turn = self.campaign.turn
        self.press("Ctrl+4", "Ctrl+Return", "Return")
        self.sees(f"ход {turn + 1} ·", picture="turn-1-printing" if turn == 1 else "")
        pages = " ".join(self.print_papers(f"turn-{turn}"))
        for faction in self.campaign.game.state.factions.values():
            if not faction.wild:
                assert str(faction.name) in pages

    def report(self):
        """Print the slowest keys and clicks."""
        slowest = ", ".join(f"{name} {seconds:.2f} s" for seconds, name in sorted(self.waits, reverse=True)[:6])
        print(f"{len(self.waits)} timed keys and clicks; the slowest: {slowest}", flush=True)


def step_towards(game, start, goal):
    """Return the next county on the shortest way over land, or the goal if it is reached."""
    land = nx.Graph(game.board.links).subgraph(game.board.counties)
    path = nx.shortest_path(land, start, goal)
    return path[1] if len(path) > 1 else goal


def marching_card(game, unit, goal):
    """Return the boxes of a card that takes a unit up to two counties towards a goal."""
    first = step_towards(game, unit.at, goal)
    second = step_towards(game, first, goal)
    way = list(dict.fromkeys([unit.at, first, second]))[1:]
    return " ".join(way[: game.kind_of(unit).actions]) or "wait"


def safe_neighbours(game, unit):
    """Return the sectors that a unit can move to without entering another faction's county."""
    board = game.board
    near = [code for code in sorted(board.neighbours[unit.at]) if board.is_sea(code) == board.is_sea(unit.at)]
    return [code for code in near if board.is_sea(code) or game.state.counties[code].holder in (None, unit.faction)]


def players_cards(game, besieger, rally, capital):
    """Return the boxes of this turn's cards, by unit.

    One faction gathers its armies and its engine, and marches on a capital. The rest stay near home.
    """
    state = game.state
    dice = Random(state.turn)
    host = [unit for unit in state.units.values() if unit.faction == besieger and unit.kind in ("army", "engine")]
    is_gathered = len({unit.at for unit in host}) == 1
    goal = capital if is_gathered else rally
    cards = {}
    for unit in state.units.values():
        if unit in host:
            cards[unit.code] = marching_card(game, unit, goal)
        elif not state.factions[unit.faction].wild and dice.random() < SHARE_OF_CARDS_HANDED_IN:
            cards[unit.code] = dice.choice(safe_neighbours(game, unit) or ["wait"])
    return cards
