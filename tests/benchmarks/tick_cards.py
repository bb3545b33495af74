"""How well and how fast tick cards are read, from simulated photographs and scans.

VOEVODA_CARDS is how many cards to read, and VOEVODA_SEED the seed. With VOEVODA_KEEP, that folder gets the campaigns,
a list of all the cards, and each picture that had a failure, beside a JSON of the truth and of how it was made.
"""

import json
import os
import shutil
import time
from collections import Counter
from itertools import count
from pathlib import Path

import numpy as np

from tests.benchmarks.common import Figure, median
from tests.benchmarks.tick_simulator.judge import DOUBTED, LOST, POINTED_OUT, RIGHT, WRONG, is_failure, judge
from tests.benchmarks.tick_simulator.player import CLEAN, SPOILS
from tests.benchmarks.tick_simulator.scenes import make_scene
from tests.benchmarks.tick_simulator.stock import CommandError, Stock, command


def measure(folder):
    wanted = int(os.environ.get("VOEVODA_CARDS", 2000))
    seed = int(os.environ.get("VOEVODA_SEED", 1))
    keep = os.environ.get("VOEVODA_KEEP")
    folder = folder / "tick-cards"
    stock = Stock(folder)
    if keep:
        shutil.copytree(folder, keep, dirs_exist_ok=True)
    cards = []
    phantoms = []
    seconds = []
    errors = 0
    for number in count(1):
        scene = make_scene(np.random.default_rng((seed, number)), stock)
        picture = folder / f"picture{scene.suffix}"
        picture.write_bytes(scene.data)
        start = time.perf_counter()
        try:
            readings = json.loads(command("--lang", "en", "scan", stock.game, picture, "--json"))["cards"]
        except CommandError as error:
            readings = []
            scene.recipe["error"] = str(error)
            errors += 1
        if scene.recipe.get("size") == (4000, 3000) and len(scene.cards) == 12 and readings:
            seconds.append(time.perf_counter() - start)
        unmatched = judge(scene, readings)
        phantoms += unmatched
        cards += [card | {"number": number, "picture": scene.recipe} for card in scene.cards]
        if keep and (unmatched or any(map(is_failure, scene.cards))):
            _keep(Path(keep, f"{seed}-{number:03}"), scene, unmatched)
        if len(cards) >= wanted:
            break
    stock.close()
    if keep:
        Path(keep, f"cards-{seed}.json").write_text(json.dumps(cards, ensure_ascii=False), "utf-8")
    yield from _figures(cards, phantoms)
    yield Figure("pictures of tick cards that ended in an error", f"{errors} of {number}", "0")
    if seconds:
        times = f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s"
        yield Figure(f"a dozen tick cards in 12 megapixels, {len(seconds)} pictures", times, "2 s")


def _keep(path, scene, phantoms):
    path.with_suffix(scene.suffix).write_bytes(scene.data)
    cards = [{"failed": is_failure(card), **card} for card in scene.cards]
    truth = {"picture": scene.recipe, "cards": cards, "phantoms": phantoms}
    path.with_suffix(".json").write_text(json.dumps(truth, indent=1, ensure_ascii=False), "utf-8")


def _share_right(cards):
    right = sum(card["outcome"] == RIGHT for card in cards)
    return f"{right} of {len(cards)}, {right / max(len(cards), 1):.1%}"


def _figures(cards, phantoms):
    clean = [card for card in cards if card["kind"] == CLEAN]
    yield Figure("clean tick cards that are sure and right", _share_right(clean), "at least 98%")
    for source in sorted({card["picture"]["source"] for card in clean}):
        from_source = [card for card in clean if card["picture"]["source"] == source]
        yield Figure(f"the same, from a {source}", _share_right(from_source), "")
    outcomes = Counter(card["outcome"] for card in cards)
    yield Figure("tick cards that are sure and wrong", f"{outcomes[WRONG]} of {len(cards)}", "0")
    yield Figure("tick cards neither read nor pointed out", str(outcomes[LOST]), "0")
    sure = sum(phantom["sure"] for phantom in phantoms)
    yield Figure("tick cards found where there is none", f"{len(phantoms)}, of which {sure} sure", "0")
    for kind in SPOILS:
        spoiled = Counter(card["outcome"] for card in cards if card["kind"] == kind)
        counts = [f"{spoiled[DOUBTED] + spoiled[POINTED_OUT]} of {spoiled.total()} to the master"]
        counts += [f"{spoiled[outcome]} {outcome}" for outcome in (RIGHT, WRONG, LOST) if spoiled[outcome]]
        yield Figure(f"spoiled: {kind}", ", ".join(counts), "")
