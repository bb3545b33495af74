"""What an installed `voevoda` must be able to do. It reaches each part that is loaded only when needed."""

import base64
import json
import lzma
import math
import os
import re
import shutil
import subprocess
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

from workshop import ROOT, VERSION, running

EVERYWHERE = (
    "docs/campaign.md",
    "docs/ru/campaign.md",
    "maps/amber-sea.geojson",
    "fonts/LICENSE.txt",
    "icons/icons.ttf",
    "icons/LICENSE.txt",
    "qtbase_ru.qm",
)
RED_WEBP = base64.b64decode("UklGRhwAAABXRUJQVlA4TA8AAAAvB8ABAAcQ/Y/+ByKi/wEA")
STYLE = "<style>svg > rect { fill-rule: evenodd }</style>"
SQUARES = "".join(f'<rect id="r{n}" x="{n * 50}" width="50" height="50" fill="#{n * 3}a5"/>' for n in range(3))


class ProofError(Exception):
    pass


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise ProofError(otherwise)


def built(package: Path) -> Path:
    expect(package.exists(), f"{package} is not built yet: run packaging/build.py")
    return package


def holds(place: Path, *names: str) -> None:
    for name in names:
        expect(any(place.rglob(name)), f"{name} is missing")


class Proof:
    """Plays with an installed program, in an empty folder and on a display of its own."""

    def __init__(self, program: Path, folder: Path, display: str) -> None:
        self.command = [str(program)]
        self.window_command = self.command
        self.folder = folder
        self.display = display
        self.home = folder / "home"
        # No Python can be found on this PATH, and nothing is inherited.
        self.variables = {"PATH": str(folder), "HOME": str(folder), "LANG": "C.UTF-8", "VOEVODA_DEBUG": "1"}
        self.variables["VOEVODA_HOME"] = str(self.home)
        self.window_variables = self.variables | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}

    def play(self) -> None:
        expect(VERSION in self.voevoda("--version"), "the version is wrong")
        self.demo()
        self.tick_cards()
        self.site()
        self.trial_games()
        self.maps()
        self.realm()
        with self.window("demo.*Воевода", "--lang", "ru", "--demo"):
            pass
        with self.window("Map editor", "made.geojson") as window:
            self.xdotool("windowfocus", "--sync", window, "sleep", "1", "key", "F1")
            self.wait_for("Manual")

    def voevoda(self, *words: str) -> str:
        """Run a command, which must succeed with no word from Qt, and return its output."""
        done = subprocess.run(
            [*self.command, *words],
            cwd=self.folder,
            env=self.variables,
            input="",
            capture_output=True,
            encoding="utf-8",
            timeout=180,
        )
        expect(done.returncode == 0, f"voevoda {' '.join(words)} gave {done.returncode}:\n{done.stderr}")
        expect(not re.search(r"\bQ[A-Z]\w+:|\bqt\.", done.stderr), f"voevoda {' '.join(words)} warned:\n{done.stderr}")
        return done.stdout

    def demo(self) -> None:
        expect("Отчёты" in self.voevoda("--lang", "ru", "demo", "игра"), "it does not speak Russian")
        game = "игра/demo.voevoda"
        self.voevoda("check", game)
        self.voevoda("print", game, "--out", "cycle.pdf")
        reports = [text.with_suffix(".pdf") for text in self.folder.glob("игра/*.txt")]
        expect(len(reports) > 1, "the demo wrote no reports")
        for pdf in (*reports, self.folder / "cycle.pdf"):
            data = pdf.read_bytes()
            expect(data.startswith(b"%PDF") and b"%%EOF" in data[-20:], f"{pdf.name} is not a whole PDF")
            expect(b"Inter" in data, f"{pdf.name} is not set in the bundled font")
        self.voevoda("sheet", game, "cards.xlsx")
        expect(zipfile.is_zipfile(self.folder / "cards.xlsx"), "the sheet is not an xlsx")
        self.voevoda("orders", game, "cards.xlsx")

    def tick_cards(self) -> None:
        """Print tick cards and read them from their PDF. Then store a card from an iPhone's photograph."""
        game = "игра/demo.voevoda"
        self.voevoda("print", game, "--what", "ticks", "--out", "карточки.pdf")
        cards = json.loads(self.voevoda("scan", game, "карточки.pdf", "--json"))["cards"]
        expect(any(card["sure"] for card in cards), "no tick card was read from its PDF")
        expect(all(card["unit"] for card in cards), "a tick card's code was not read")

        photographed = self.folder / "photographed.voevoda"
        photographed.write_bytes(lzma.decompress((ROOT / "tests/storage/formats/4.voevoda.xz").read_bytes()))
        shutil.copy(ROOT / "tests/war/scanning/card.heic", self.folder / "снимок.heic")
        pictures_before = photographed.read_bytes().count(b"WEBPVP8")
        said = self.voevoda("scan", photographed.name, "снимок.heic", "--enter")
        expect("Q1: wait, pillage" in said, f"the HEIC photograph was misread: {said}")
        expect(photographed.read_bytes().count(b"WEBPVP8") > pictures_before, "the card's picture was not kept")

    def trial_games(self) -> None:
        """Play trial games in worker processes, which are further copies of the program, and write their report."""
        words = ("simulate", "игра/demo.voevoda", "--games", "4", "--turns", "3", "--json", "--out", "проба.pdf")
        factions = json.loads(self.voevoda(*words))["factions"]
        shares = [faction["led"] for faction in factions.values()]
        expect(math.isclose(sum(shares), 1), f"the shares of trial games that were led are {shares}")
        expect((self.folder / "проба.pdf").read_bytes().startswith(b"%PDF"), "the trial wrote no report")

    def site(self) -> None:
        """Serve the demo to this computer alone, and read a page of each kind of link."""
        links_file = self.folder / "links.json"
        command = [*self.command, "serve", "игра/demo.voevoda", "--host", "127.0.0.1", "--port", "0"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with running([*command, "--links", links_file.name], cwd=self.folder, env=self.variables, **pipes) as server:
            deadline = time.monotonic() + 90
            while not links_file.exists():
                expect(server.poll() is None and time.monotonic() < deadline, "the site did not start")
                time.sleep(0.2)
            links = json.loads(links_file.read_bytes())
            for link in (links["public"], links["helper"], *links["factions"].values()):
                with urlopen(link, timeout=60) as page:
                    expect(b"</html>" in page.read(), "a page of the site is not whole")

    def realm(self) -> None:
        self.voevoda("new", "north.voevoda", "--rules", "realm", "--states", "2", "--stewards")
        (self.folder / "emblem.webp").write_bytes(RED_WEBP)
        self.voevoda("state", "north.voevoda", "1", "--emblem", "emblem.webp")
        self.voevoda("data", "--out", "данные.toml")
        self.voevoda("data", "north.voevoda", "--set", "данные.toml")
        self.voevoda("mailbox", "north.voevoda", "--off")  # it loads TLS, the mail's protocols and keyring
        self.voevoda("resolve", "north.voevoda", "--commit")
        self.voevoda("report", "north.voevoda", "--out", "north", "--format", "zip")
        expect((self.folder / "north" / "2.zip").exists(), "Realm wrote no reports")
        with self.window("north", "north.voevoda"):
            pass

    def maps(self) -> None:
        self.voevoda("map", "generate", "made.geojson")
        self.voevoda("map", "check", "made.geojson")
        self.voevoda("map", "export", "made.geojson", "made.png")
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 150 50">{STYLE}{SQUARES}</svg>'
        (self.folder / "squares.svg").write_text(svg, encoding="utf-8")
        for source in ("made.png", "squares.svg", "made.geojson"):
            self.voevoda("map", "import", source, f"{source}.geojson")
            expect(self.voevoda("map", "links", f"{source}.geojson").count("\n") >= 2, f"{source} gave no links")
        (self.folder / "pins.csv").write_text("200,195,West,land\n520,345,East,land\n30,30,Sea,sea\n", encoding="utf-8")
        shutil.copy(ROOT / "tests/maps/formats/pictures/jpeg-borders.jpg", self.folder)
        self.voevoda("map", "import", "jpeg-borders.jpg", "pinned.geojson", "--pins", "pins.csv")
        expect("West,East" in self.voevoda("map", "links", "pinned.geojson", "--names"), "the pins gave no link")

    @contextmanager
    def window(self, title: str, *words: str) -> Iterator[str]:
        """Keep the window open for the length of the block, which is given its id."""
        command = [*self.window_command, *words]
        # Under Wine, Python cannot start with a stream that is a file.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with running(command, cwd=self.folder, env=self.window_variables, **pipes) as program:
            assert program.stdout
            os.set_blocking(program.stdout.fileno(), False)
            try:
                yield self.wait_for(title)
                expect(program.poll() is None, "the window closed")
                expect(not self.logged_errors(), "the window met an error")
            except ProofError as error:
                said = (program.stdout.read() or b"").decode(errors="replace")
                raise ProofError(f"{error}\n{said}{self.logged_errors()}") from None

    def wait_for(self, title: str) -> str:
        deadline = time.monotonic() + 40
        while time.monotonic() < deadline:
            for window in self.xdotool("search", "--onlyvisible", "--class", "voevoda").split():
                if re.search(title, self.xdotool("getwindowname", window)):
                    time.sleep(2)  # to be painted
                    return window
            time.sleep(0.2)
        raise ProofError(f"no window “{title}” opened")

    def xdotool(self, *words: str) -> str:
        variables = os.environ | {"DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
        return subprocess.run(["xdotool", *words], env=variables, capture_output=True, encoding="utf-8").stdout

    def logged_errors(self) -> str:
        log = self.home / "errors.log"
        return log.read_text("utf-8", "replace") if log.exists() else ""
