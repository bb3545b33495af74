"""Files that the release made open whole, say the same, and play on."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from tests.released.differences import stored_rows
from tests.released.recorder import FIXTURES, run_command, unpack_fixture
from tests.released.snapshot import IS_UPDATING, UPDATE_COMMAND
from tests.released.stored_types import ROOTS, members_of, tagged_records
from voevoda.maps.edit.journal import EditJournal
from voevoda.maps.formats.map_file import write_map_file
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.rules.acts import Act

EXPECTED = Path(__file__).parent / "expected"
FORMAT_SAMPLES = Path(__file__).parents[1] / "storage" / "formats"
NEXT_ORDERS = {
    "war.voevoda": "L2: E7\nN11: B2, wait\nN3: wait\nT3: hide\n@blue: #GD21 E1\n",
    "war-abilities.voevoda": "L1: #ZZ10, #ZZ11, D2\nW2: A4\nT6: H5\n",
    "war-tabletop.voevoda": "L1: A6, E2\nD1: B2\n",
    "realm.voevoda": "REALM test 2 {password} 7\nTAX C2 15\nBUILD C2 Farm 50\nSTANCE 3 PEACE\nMOVE Nobody N\nEND\n",
}
each_campaign = pytest.mark.parametrize("name", NEXT_ORDERS)


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def output_of(*arguments, language="en"):
    outcome = run_command("--lang", language, *arguments)
    assert outcome.status == 0, outcome.errors
    return outcome.output


def json_of(*arguments):
    return json.loads(output_of(*arguments, "--json"))


def reports_of(game, turn, language):
    folder = Path(f"reports-{turn}-{language}")
    output_of("report", game, "--out", folder, "--format", "txt", "--turn", turn, language=language)
    return {path.as_posix(): path.read_text(encoding="utf-8") for path in sorted(folder.iterdir())}


def expected(name, now):
    """Return what the release gave. Updating writes only a file that is missing."""
    path = EXPECTED / f"{name}.json.xz"
    if IS_UPDATING and not path.exists():
        path.write_bytes(lzma.compress(json.dumps(now, ensure_ascii=False, indent=1).encode()))
    return json.loads(lzma.decompress(path.read_bytes()))


def changes(then, now, path=""):
    """Yield each way in which a JSON value is not what it was. A new key is no change, but a new code is."""
    if isinstance(then, dict) and isinstance(now, dict):
        yield from (f"{path}.{key} is gone" for key in then.keys() - now.keys())
        yield from (f"{path}.{key} is new" for key in now.keys() - then.keys() if not key.islower())
        for key in then.keys() & now.keys():
            yield from changes(then[key], now[key], f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, items in enumerate(zip(then, now, strict=True)):
            yield from changes(*items, f"{path}[{index}]")
    elif then != now:
        yield f"{path} was {then!r:.200} and is {now!r:.200}"


def check_data(name, now):
    found = sorted(changes(expected(name, now), now))
    assert not found, "The release gave another result for this file. Mend the program, and not the expected result."


def check_wording(name, texts, advice="The release worded this otherwise."):
    """Compare texts with their file, which is plain JSON with a row for each line, so that its diff can be read."""
    path = Path(__file__).parent / "wording" / f"{name}.json"
    lines = {title: text.split("\n") for title, text in texts.items()}
    if IS_UPDATING:
        path.write_text(json.dumps(lines, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")
    then = json.loads(path.read_text(encoding="utf-8"))
    advice = f"{advice} If you meant to change it, run: {UPDATE_COMMAND}"
    assert list(lines) == list(then), advice
    for title, text in lines.items():
        assert text == then[title], f"{title}: {advice}"


def logged_entries(packed):
    path = Path(packed.stem)
    path.write_bytes(lzma.decompress(packed.read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        return [json.loads(body) for (body,) in database.execute("SELECT body FROM log")]


def tags_in_field(record, field_name):
    field = next(field for field in record.fields if field.encode_name == field_name)
    return {member.tag for member in members_of(field.type)}


@pytest.mark.parametrize("rule_set", ["war", "realm"])
def test_the_fixtures_hold_every_kind_of_entry_deed_ruling_and_act(rule_set):
    advice = "No stored campaign has these. Put them in the newest format's sample, and leave the released ones alone."
    campaigns = list(FIXTURES.glob(f"{rule_set}*.voevoda.xz"))
    campaigns += FORMAT_SAMPLES.glob("[0-9]*.voevoda.xz" if rule_set == "war" else "realm-*.voevoda.xz")
    entries = [entry for path in campaigns for entry in logged_entries(path)]
    records = tagged_records(ROOTS[rule_set]["log.body"])
    assert not records.keys() - {entry["kind"] for entry in entries}, advice
    for kind, field in (("deed", "deed"), ("ruling", "ruling"), ("table", "act")):
        if kind in records:
            stored = {entry[field][field] for entry in entries if entry["kind"] == kind}
            assert not tags_in_field(records[kind], field) - stored, advice


@each_campaign
def test_a_released_campaign_opens_whole(name):
    assert "is sound" in output_of("check", unpack_fixture(name, "."))


@each_campaign
def test_a_released_campaign_says_the_same(name):
    game = unpack_fixture(name, ".")
    turn = json_of("show", game)["turn"]
    positions = [json_of("show", game, "--turn", number) for number in range(1, turn + 1)]
    check_data(f"{game.stem}-data", {"positions": positions, "preview": json_of("resolve", game)})
    texts = {}
    for language in ("en", "ru"):
        texts[f"show-{language}"] = output_of("show", game, language=language)
        texts[f"resolve-{language}"] = output_of("resolve", game, language=language)
    for number in range(turn):
        texts |= reports_of(game, number, "ru" if number % 2 else "en")
    check_wording(f"{game.stem}-wording", texts)


@each_campaign
def test_a_released_campaign_plays_on_and_back(name):
    game = unpack_fixture(name, ".")
    orders = NEXT_ORDERS[name]
    if "{password}" in orders:
        orders = orders.format(password=output_of("state", game, 2, "--show-password").split()[-1])
    Path("orders.txt").write_text(orders, encoding="utf-8")
    output_of("orders", game, "orders.txt")
    before = json_of("show", game)
    played = json_of("resolve", game, "--commit")
    after = json_of("show", game)
    rows = [line.split(": ", 1) for line in stored_rows(game).splitlines() if line.startswith("turns ")]
    stored = {column.split()[-1]: json.loads(value) for column, value in rows if column.endswith(("state", "steps"))}
    check_data(f"{game.stem}-played", {"turn": played, "position": after, "last stored row": stored})
    assert "is sound" in output_of("check", game)
    output_of("undo", game)
    assert json_of("show", game) == before
    output_of("redo", game)
    assert json_of("show", game) == after


def test_what_the_release_printed_is_still_recognised():
    """A paper's stored digest is made from its document, so a change to that model would mark it as corrected."""
    game = unpack_fixture("war.voevoda", ".")
    kinds = ("short", "packet", "orders", "checklist", "chronicle", "map")
    output_of("print", game, "--corrected", "--out", "corrected.pdf")
    output_of("print", game, *(f"--what={kind}" for kind in kinds), "--out", "cycle.pdf")
    with closing(sqlite3.connect(game)) as database:
        rows = database.execute("SELECT id, turn, kind, owner, json_extract(body, '$.digest') FROM prints").fetchall()
    check_wording(
        "war-digests",
        {f"{key} turn {turn} {kind} {owner}": digest for key, turn, kind, owner, digest in rows},
        advice="A paper is not what it was, so one that a master printed with the release will count as corrected.",
    )


def test_a_released_map_says_the_same_and_can_be_played_on():
    name = unpack_fixture("map.geojson", ".")
    Path("scenario.toml").write_text('map = "map.geojson"\nfactions.red = {}\n')
    output_of("new", "game.voevoda", "--from", "scenario.toml")
    output_of("resolve", "game.voevoda", "--commit")
    output_of("export", "game.voevoda", "exported.toml")
    now = {
        "counts": output_of("map", "check", name),
        "links": output_of("map", "links", name, "--names"),
        "position": json_of("show", "game.voevoda"),
        "written again": json.loads(Path("exported.geojson").read_bytes()),
    }
    check_data("map-data", now)


def test_a_released_unsaved_map_is_brought_back():
    recovered = EditJournal(unpack_fixture("unsaved.journal", ".")).recover()
    write_map_file(recovered, Path("recovered.geojson"))
    check_data("unsaved-data", json.loads(Path("recovered.geojson").read_bytes()))


def test_a_released_table_has_every_kind_of_act_and_plays_on():
    path = unpack_fixture("skirmish.table", ".")
    acts = json.loads(path.read_bytes())["acts"]
    assert {act["act"] for act in acts} == set(tagged_records(Act))
    more_acts = [{"act": "TakenBack"}, {"act": "BaseLost", "unit": "horse"}]
    table_file = TableFile(path)
    for act in more_acts:
        table_file.record(msgspec.convert(act, Act))
    assert json.loads(path.read_bytes())["acts"] == acts + more_acts
    check_data("table-data", json.loads(msgspec.json.encode(TableFile(path).history.tables)))
