"""The jobs of the comparison, by part. Each takes a `Recorder`, and is done once with each build."""

import inspect
import io
import json
import re
import shutil
from pathlib import Path
from random import Random

import tomli_w
from PIL import Image, ImageDraw

from tests.released.random_realm import random_letter
from tests.released.random_war import RandomWar
from tests.released.recorder import FIXTURES, LANGUAGES, RELEASED_REALM_DATA, unpack_fixture

PAPER_KINDS = (
    "short", "packet", "orders", "reusable", "blank", "forms", "operations",
    "checklist", "map", "poster", "tokens", "chronicle", "rules", "master",
)  # fmt: skip
BAD_CARDS = "L1: Q9\nZZ: A6\nL1 A6 A7 pilage\n@nobody: #MP12\nL2: #NOPE\nД4: ф5\nX1: S12 - S13\nL3: B1,, B4.\n: ,\n"
BAD_SCENARIOS = (
    "",
    "map = ",
    'map = "nowhere"',
    'map = "amber-sea"\ntitel = "x"',
    'map = "amber-sea"\n[units]\nL1 = { faction = "red", at = "A1" }',
    'map = "amber-sea"\nfactions.red = {}\nunits.L1 = { faction = "red", at = "Z9", strength = 9 }',
    'map = "amber-sea"\nfactions.red = { colour = "pinkish", emblem = "cat" }\npeace = [["red"]]',
    'map = "amber-sea"\nsettings = { fog = "thick", ambush = 1, capital_fort = -1, wind = true }',
    'map = "amber-sea"\nprices.army = "dear"\nkinds.army = { weakest = 5, strongest = 1 }',
    'map = "amber-sea"\nabilities.x = { name = "X", text = "[9-1] K\\natack +1" }',
    'map = "amber-sea"\nabilities.x = { name = "X", text = "[passive][form] R2\\nmove, item" }',
    'map = { land = ["A1", "А1"], links = ["A1-A3"] }',
    'rules = "chess"',
    'rules = "realm"\nsize = [1, 1]',
    'rules = "realm"\nstates = [{ email = "no", password = "x", mode = "wide" }]',
)
BAD_REALM_DATA = (
    "kit.residents = -1",
    "kit.resident = 5",
    'buildings.farm.efficiency = "high"',
    'whole = ["technologies"]',
    "victory = 3",
)


def war_demo_campaign(recorder):
    game = recorder.new_campaign("demo.voevoda", recorder.old / "resources/demo/scenario.toml")
    recorder.must("orders", game, recorder.old / "resources/demo/orders.txt")
    return game


def abilities_campaign(recorder):
    game = recorder.new_campaign("abilities.voevoda", recorder.old / "resources/abilities/scenario.toml")
    recorder.must("orders", game, recorder.old / "resources/abilities/orders.txt")
    return game


def fixtures_of(recorder, pattern):
    return [recorder.fixture(path.stem) for path in sorted(FIXTURES.glob(f"{pattern}.voevoda.xz"))]


def play_turn(recorder, game, formats=("txt",)):
    """Preview and commit a turn, and write its reports."""
    recorder.run_in_both("resolve", game)
    turn = json.loads(recorder.must("resolve", game, "--commit", "--json").output)["turn"]
    for report_format in formats:
        recorder.run_in_both("report", game, "--out", f"{game}-{turn}-{{language}}", "--format", report_format)


def take_back_and_check(recorder, game):
    recorder.run_in_both("show", game)
    recorder.run_in_both("show", game, "--turn", 1, "--json")
    for language in LANGUAGES:
        for command in ("undo", "redo", "redo", "check"):
            recorder.run(command, game, language=language)


def help_and_usage(recorder):
    waiting = [()]
    while waiting:
        command = waiting.pop(0)
        output = recorder.run_in_both(*command, "--help").output
        waiting += [(*command, name) for name in re.findall(r"^  (\w+) ", output.partition("Commands:")[2], re.M)]
        if command:
            recorder.run_in_both(*command, "--no-such-flag")
    for line in (
        "--version", "show", "show a b", "show a --turn x", "show a --turn", "report a --out b --format doc",
        "new a", "new a --states 2", "new a --rules realm --size 3", "map nothing", "map import a b --tolerance x",
        "print a --out b --what map --corrected", "data --address a", "state a --name b", "show missing.voevoda",
        "open missing.voevoda", "missing.voevoda",
    ):  # fmt: skip
        recorder.run_in_both(*line.split())


def war_demo(recorder):
    game = war_demo_campaign(recorder)
    recorder.run("orders", game, recorder.old / "resources/demo/orders.txt", language="ru")
    for suffix in ("csv", "tsv", "xlsx"):
        recorder.run_in_both("sheet", game, f"sheet-{{language}}.{suffix}")
        recorder.run_in_both("orders", game, f"sheet-{{language}}.{suffix}")
    play_turn(recorder, game, ("txt", "html"))
    recorder.run_in_both("report", game, "--out", "short-{language}", "--format", "txt", "--short")
    recorder.run_in_both("report", game, "--out", "opening-{language}", "--format", "txt", "--turn", 0)
    recorder.run_in_both("export", game, "export-{language}.toml", "--turn", 2)
    recorder.run("new", "exported.voevoda", "--from", "export-ru.toml", language="ru")
    take_back_and_check(recorder, game)


def war_abilities(recorder):
    game = abilities_campaign(recorder)
    play_turn(recorder, game)
    play_turn(recorder, game)
    recorder.run_in_both("export", game, "export-{language}.toml", "--turn", 2)
    take_back_and_check(recorder, game)


def war_random(recorder):
    for number in range(6):
        dice = Random(f"{recorder.setup.seed}-{number}")
        world = RandomWar(dice, with_abilities=number >= 3, on_grid=number >= 4)
        game = recorder.new_campaign(f"random{number}.voevoda", recorder.write(f"{number}.toml", world.scenario()))
        for turn in range(recorder.setup.turns):
            shown = recorder.show(game)
            if not shown["units"]:
                break
            cards = recorder.write(f"{number}-{turn}.txt", world.cards(shown))
            recorder.run("orders", game, cards, "--skip-bad", language=LANGUAGES[(number + turn) % 2])
            play_turn(recorder, game)
        recorder.run("check", game)


def war_fixtures(recorder):
    for game in fixtures_of(recorder, "war*"):
        for turn in range(recorder.show(game)["turn"]):
            folder = f"{game}-past-{turn}"
            recorder.run(
                "report", game, "--out", folder, "--format", "txt", "--turn", turn, language=LANGUAGES[turn % 2]
            )
        play_turn(recorder, game)
        take_back_and_check(recorder, game)


def war_refusals(recorder):
    game = war_demo_campaign(recorder)
    good_cards = "L1: A6, ожидание\nD1: погром\n"
    files = [
        recorder.write("bad.txt", BAD_CARDS),
        recorder.write("empty.txt", ""),
        recorder.write("binary.txt", bytes(range(256))),
        recorder.write("table.csv", "отряд;фаза 1;фаза 3;other\nL1;A6;E2;wait\n"),
        recorder.write("broken.xlsx", b"PK\x03\x04 nothing"),
        "missing.txt",
    ]
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "koi8-r"):
        files.append(recorder.write(f"{encoding}.txt", good_cards.encode(encoding)))
    scenarios = [recorder.write(f"bad{number}.toml", text) for number, text in enumerate(BAD_SCENARIOS)]
    for name in recorder.more_inputs("war"):
        (scenarios if name.endswith(".toml") else files).append(name)
    for name in files:
        recorder.run_in_both("orders", game, name)
    recorder.run_in_both("orders", game, "bad.txt", "--skip-bad")
    recorder.run_in_both("orders", game, "koi8-r.txt", "--encoding", "koi8-r")
    for name in scenarios:
        recorder.run_in_both("new", f"{Path(name).stem}-{{language}}.voevoda", "--from", name)
    recorder.write("foreign.voevoda", "This is no campaign.")
    recorder.write("cut.bin", Path(game).read_bytes()[:20_000])
    for line in (
        f"undo {game}", f"redo {game}", f"show {game} --turn 9", f"report {game} --out x --turn 9",
        f"report {game} --out x --format eml", f"sheet {game} bad.txt", f"sheet {game} x.doc", f"join {game}",
        f"state {game}", f"data {game}", f"orders {game} bad.txt --check", f"print {game} --out x.pdf --slip Z9",
        f"new {game} --from {recorder.old}/resources/demo/scenario.toml", "check foreign.voevoda", "check cut.bin",
    ):  # fmt: skip
        recorder.run_in_both(*line.split())
    Path("cut.bin").unlink()


def python_api(recorder):
    from voevoda.api import Campaign, RefusalError

    recorder.note("names", "\n".join(name for name, _member in inspect.getmembers(Campaign) if name[0] != "_"))
    Campaign.create("made.voevoda", recorder.old / "resources/abilities/scenario.toml").close()
    with Campaign.demo("demo.voevoda") as campaign:
        results = [campaign.enter("L1: A6, E2"), campaign.resolve(), campaign.resolve(commit=True), campaign.show()]
        campaign.undo()
        results += [campaign.turn, campaign.show(1)]
        for attempt in (lambda: campaign.enter(BAD_CARDS), campaign.undo, lambda: Campaign("missing.voevoda")):
            try:
                attempt()
            except RefusalError as refusal:
                results.append(refusal.problems)
    recorder.note("results", json.dumps(results, ensure_ascii=False, indent=1))


def zones(recorder):
    board = recorder.write("board.txt", ".......\n..x.#..\n.o.@..x\n..-....\n....o..\n")
    for shape in "RBQNKDЛФк":
        for rest in ("1", "'2", "*", "2+0", "'*-0"):
            for wrap in ("none", "both"):
                recorder.run("zone", shape + rest, "--board", board, "--wrap", wrap)
    for zone in ("", "Z2", "K", "K2x", "K9999999"):
        recorder.run_in_both("zone", zone, "--board", board)
    for number, text in enumerate(("...", "@@", ".@\n...", "@?")):
        recorder.run_in_both("zone", "K1", "--board", recorder.write(f"board{number}.txt", text))


def send_random_letters(recorder, game, dice, states, language):
    shown = recorder.show(game)
    listing = recorder.must("state", game, "--show-password").output
    passwords = dict(zip(shown["states"], re.findall(r"password (\S+)", listing), strict=True))
    folder = f"mail-{game}-{shown['turn']}"
    for state in states:
        recorder.write(f"{folder}/{state}.txt", random_letter(dice, shown, state, passwords[state]))
    recorder.run("orders", game, folder, "--replies", f"{folder}-replies", language=language)


def realm_campaign(recorder):
    states = [
        {"email": f"p{number}@example.org", "password": f"secret0{number}", "steward": True, "mode": mode}
        for number, mode in enumerate(("compact", "scattered", "compact"), start=1)
    ]
    scenario = {"rules": "realm", "game": "vale", "seed": str(recorder.setup.seed), "size": [28, 22], "states": states}
    scenario["data"] = unpack_fixture(RELEASED_REALM_DATA, ".").name
    return recorder.new_campaign("realm.voevoda", recorder.write("realm.toml", tomli_w.dumps(scenario)))


def realm_stewards(recorder):
    game = realm_campaign(recorder)
    dice = Random(recorder.setup.seed)
    recorder.run_in_both("report", game, "--out", "opening-{language}", "--format", "txt")
    for _ in range(3 * recorder.setup.turns):
        recorder.must("resolve", game, "--commit", "--json")
    for turn in range(recorder.setup.turns):
        send_random_letters(recorder, game, dice, ["1", "2"], LANGUAGES[turn % 2])
        play_turn(recorder, game)
    recorder.run("report", game, "--out", "mail", "--format", "eml", language="ru")
    take_back_and_check(recorder, game)


def realm_fixtures(recorder):
    dice = Random(recorder.setup.seed)
    for game in fixtures_of(recorder, "realm*"):
        play_turn(recorder, game)
        for turn in range(recorder.setup.turns):
            send_random_letters(recorder, game, dice, ["1", "2", "3"], LANGUAGES[turn % 2])
            play_turn(recorder, game)
        recorder.run("report", game, "--out", "packets", "--format", "zip")
        recorder.run("check", game)


def realm_setup(recorder):
    game = realm_campaign(recorder)
    application = "EMAIL olga@example.org\nMODE scattered\nCOUNTRY Заречье\nPASSWORD raven724\nLANGUAGE ru\n"
    recorder.run_in_both("join", game, recorder.write("application.txt", application))
    recorder.run("join", game, "--password", "late0001", "--name", "Late", "--kit", 150, "--of-the-era", "--steward")
    recorder.run_in_both("state", game, 2, "--leader", "Olga", "--no-steward", "--language", "ru")
    recorder.run_in_both("data", game, "--set", recorder.write("data.toml", "victory.last_turn = 1"))
    recorder.run("data", game)
    for number, text in enumerate(BAD_REALM_DATA):
        recorder.run_in_both("data", game, "--set", recorder.write(f"data{number}.toml", text))
    headers = (
        "REALM vale 1 wrong000 1",
        "REALM other 1 secret01 1",
        "REALM vale 1 secret01 7",
        "REALM vale 9",
        "Hello",
    )
    for number, header in enumerate(headers):
        recorder.run_in_both("orders", game, recorder.write(f"letter{number}.txt", f"{header}\nEND\n"))
    for line in (
        f"state {game} 9", f"state {game} 1 --password x", f"state {game} 1 --email x", f"join {game} --at 999,999",
        f"sheet {game} x.csv", f"print {game} --out x.pdf", f"export {game} x.toml", f"report {game} --out x --short",
        f"resolve {game} --commit", f"resolve {game}", f"show {game}", f"state {game}",
        "new bare-{language}.voevoda --rules realm --seed 5 --size 20x16 --title Bare --address a@example.org"
        f" --data {RELEASED_REALM_DATA}",
        "resolve bare-{language}.voevoda --commit",
    ):  # fmt: skip
        recorder.run_in_both(*line.split())


def realm_mail(recorder):
    inputs = recorder.more_inputs("realm")
    scenarios = [name for name in inputs if name.endswith(".toml")]
    if not scenarios:
        return
    game = recorder.new_campaign("mail.voevoda", scenarios[0])
    for name in inputs:
        recorder.run_in_both("orders", game, name, "--check", "--replies", f"{Path(name).stem}-{{language}}")
        if "application" in name:
            copy = shutil.copyfile(game, f"{Path(name).stem}.voevoda")
            recorder.run("join", copy, name, "--password", "fixed001")


def examine_map(recorder, name):
    recorder.run_in_both("map", "check", name)
    recorder.run("map", "links", name)
    recorder.run("map", "links", name, "--names", language="ru")


def generated_maps(recorder):
    for pattern in ("land", "square", "hex"):
        name = f"{pattern}.geojson"
        recorder.run_in_both("map", "generate", name, "--pattern", pattern, "--seed", recorder.setup.seed)
        examine_map(recorder, name)
        recorder.run("map", "export", name, f"{pattern}.png")
    recorder.run("map", "generate", "large.geojson", "--counties", 150, "--provinces", 14, "--seas", 30, "--seed", 7)
    recorder.run_in_both("map", "generate", "none.geojson", "--counties", 0)
    recorder.run_in_both("map", "generate", recorder.write("taken.geojson", "mine"))
    recorder.run_in_both("map", "export", "amber-sea", "map.bmp")
    fixtures = [recorder.fixture(path.stem) for path in FIXTURES.glob("*.geojson.xz")]
    for name in ("amber-sea", "three-crowns", "wide-marches", *fixtures):
        examine_map(recorder, name)
        recorder.run_in_both("map", "export", name, f"{name}-{{language}}.svg")


def drawn_picture(picture_format):
    """Return a picture of six counties in a sea, with black borders."""
    picture = Image.new("RGB", (400, 300), "#4a86c8")
    colours = ("#e8d8a0", "#b8d890", "#e0b0a0", "#d0c0e0", "#f0e8d0", "#c8b078")
    for number, colour in enumerate(colours):
        left = 50 + 100 * (number % 3)
        top = 50 + 100 * (number // 3)
        ImageDraw.Draw(picture).rectangle((left, top, left + 100, top + 100), colour, "black", 2)
    data = io.BytesIO()
    picture.save(data, picture_format)
    return data.getvalue()


def imported_maps(recorder):
    recorder.run("map", "export", "three-crowns", "exported.svg")
    sources = [
        "exported.svg",
        recorder.write("amber.json", (recorder.old / "maps/amber-sea.geojson").read_bytes()),
        recorder.write("six.png", drawn_picture("PNG")),
        recorder.write("six.jpg", drawn_picture("JPEG")),
        recorder.write("empty.svg", "<svg/>"),
        recorder.write("broken.svg", "<svg><path"),
        recorder.write("points.json", '{"type": "FeatureCollection", "features": []}'),
        recorder.write("words.txt", "no map"),
        *recorder.more_inputs("maps"),
    ]
    for number, source in enumerate(sources):
        name = f"imported{number}.geojson"
        if recorder.run("map", "import", source, name, language=LANGUAGES[number % 2]).status:
            recorder.run("map", "import", source, name, language=LANGUAGES[1 - number % 2])
        else:
            recorder.run_in_both("map", "check", name)
    options = ("--name-field", "name", "--province-field", "province", "--tolerance", 5, "--seas", 4)
    recorder.run_in_both("map", "import", "amber.json", "options-{language}.geojson", *options)
    recorder.run_in_both("map", "import", "amber.json", "x.geojson", "--name-field", "nothing")
    recorder.run_in_both("map", "import", "exported.svg", "x.geojson", "--layer", "nothing")


def random_march(dice):
    units = {}
    for number in range(dice.randint(2, 5)):
        units[f"u{number}"] = {
            "side": ("red", "blue")[number % 2],
            "files": dice.randint(1, 4),
            "ranks": dice.randint(1, 3),
            "at": [dice.randint(15, 45), dice.randint(15, 45)],
            "facing": dice.choice([0, 0, 15, 90, 180, 180, 277.5]),
            "speed": dice.randint(2, 6),
            "demoralised": dice.random() < 0.1,
        }
    move = {"unit": "u0", "turns": dice.choices([0, 0, 0, 0, 15, -15, 30, -45, 90, 7], k=dice.randint(0, 5))}
    if dice.random() < 0.5:
        move["charge"] = dice.choice(list(units))
        x, y = units["u0"]["at"]
        units["u0"]["facing"] = 0
        units["u1"] |= {"at": [x + dice.randint(-3, 3), y + dice.randint(3, 14)], "facing": dice.choice([180, 165])}
    if dice.random() < 0.3:
        move["side"] = dice.choice(["back", "left", "right"])
    move["scout"] = dice.choice(["left", "right"])
    return tomli_w.dumps({"table": [60, 60], "units": units, "move": move})


def marches(recorder):
    dice = Random(recorder.setup.seed)
    for number in range(50 * recorder.setup.turns):
        name = recorder.write(f"{number}.toml", random_march(dice))
        recorder.run("march", name, "--json", language=LANGUAGES[number % 2])
        recorder.run("march", name, language=LANGUAGES[1 - number % 2])
    good = random_march(dice)
    bad = ("", "table = 5", good.replace('"u0"', '"u9"'), good.replace("speed", "sped"), good.replace("60", "-1"))
    for number, text in enumerate(bad):
        recorder.run_in_both("march", recorder.write(f"bad{number}.toml", text))


def print_papers(recorder, game, kinds, *options):
    for kind in kinds:
        recorder.run_in_both("print", game, "--what", kind, "--out", f"{game}-{kind}-{{language}}.pdf", *options)


def demo_pages(recorder):
    game = war_demo_campaign(recorder)
    recorder.must("resolve", game, "--commit")
    print_papers(recorder, game, PAPER_KINDS)
    recorder.run_in_both("print", game, "--slip", "L2", "--out", "slip-{language}.pdf")
    recorder.run("print", game, "--out", "cycle.pdf", "--paper", "letter", "--colour", "--duplex")
    recorder.run_in_both("print", game, "--corrected", "--out", "unchanged.pdf")
    recorder.run("report", game, "--out", "zips", "--format", "zip", "--short", "--mono", language="ru")
    recorder.run("demo", "made-by-demo")


def ability_pages(recorder):
    game = abilities_campaign(recorder)
    recorder.run_in_both("print", game, "--sent-back", "--out", "sent-back-{language}.pdf")
    recorder.must("resolve", game, "--commit")
    print_papers(recorder, game, ("packet", "operations", "map", "rules", "master"), "--colour")


def fixture_pages(recorder):
    for game in fixtures_of(recorder, "war"):
        recorder.run("print", game, "--corrected", "--out", "corrected.pdf", language="ru")
        print_papers(recorder, game, ("chronicle", "master"))


def realm_pages(recorder):
    game = realm_campaign(recorder)
    recorder.must("resolve", game, "--commit")
    recorder.run("report", game, "--out", "colour")
    recorder.run("report", game, "--out", "mono", "--mono", "--paper", "letter", language="ru")
    recorder.run("report", game, "--out", "html", "--format", "html", language="ru")


PARTS = {
    "war": (help_and_usage, war_demo, war_abilities, war_random, war_fixtures, war_refusals, python_api, zones),
    "realm": (realm_stewards, realm_fixtures, realm_setup, realm_mail),
    "maps": (generated_maps, imported_maps),
    "tabletop": (marches,),
    "pages": (demo_pages, ability_pages, fixture_pages, realm_pages),
    "window": (),  # Its tours are in `tours`, and each has a process of its own.
}
