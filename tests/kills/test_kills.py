"""A process that is killed at any moment loses nothing that it has shown as stored. `__main__.py` is the long run."""

import ast
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from typing import get_args

import pytest

import voevoda
from tests.kills.killer import check_remains, kill_during, time_ways
from tests.kills.realm_ways import REALM
from tests.kills.unharmed import UnharmedRun, repeatable
from tests.kills.war_ways import MIGRATIONS, WAR
from tests.kills.ways import GAME, Script, Way
from voevoda.base.language import using_language
from voevoda.realm.campaign import entries as realm_entries
from voevoda.storage import backups
from voevoda.war.campaign import entries as war_entries
from voevoda.war.campaign.campaign import Campaign

SOURCE = Path(voevoda.__file__).parent
# Whatever writes to a campaign, or makes a copy of one, calls one of these.
GATES = {"writing", "_transaction", "_changing", "_append", "write_verified"}
# The demo is played in a temporary folder, which takes seconds, and is then written just as a restored backup is.
NOT_KILLED = {(SOURCE / "realm" / "campaign" / "demo.py", "make_demo")}

# A victim uses none of the threads that other tests have left.
pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    with using_language("en"):
        return {script.name: UnharmedRun(script, tmp_path_factory.mktemp("kills")) for script in (WAR, REALM)}


def writers_in(path):
    """Yield the name of each function in a file that calls a gate."""
    text = path.read_text(encoding="utf-8")
    if not any(f"{gate}(" in text for gate in GATES):
        return
    for function in ast.walk(ast.parse(text)):
        if isinstance(function, ast.FunctionDef):
            called = {ast.unparse(node.func) for node in ast.walk(function) if isinstance(node, ast.Call)}
            if GATES & {name.rpartition(".")[2] for name in called}:
                yield function.name


def values_in(run, sql):
    with closing(sqlite3.connect(run.stages[-1].copy / GAME)) as connection:
        return {value for (value,) in connection.execute(sql)}


def test_the_scripts_reach_every_function_that_writes(runs, tmp_path):
    writers = {(path, name) for path in SOURCE.rglob("*.py") for name in writers_in(path)}
    reached = runs["War"].writers | runs["Realm"].writers | UnharmedRun(MIGRATIONS[0], tmp_path).writers
    assert writers - reached == NOT_KILLED


@pytest.mark.parametrize(("name", "entries"), [("War", war_entries), ("Realm", realm_entries)])
def test_the_scripts_store_every_kind_of_edit(runs, name, entries):
    kinds = {edit.__struct_config__.tag for edit in get_args(entries.Edit)}
    assert kinds - values_in(runs[name], "SELECT kind FROM log") == set()


def test_the_scripts_write_to_every_table(runs):
    tables = values_in(runs["War"], "SELECT name FROM sqlite_master WHERE type = 'table'")
    empty = [table for table in tables if not any(values_in(run, f"SELECT 1 FROM {table}") for run in runs.values())]
    assert empty == []


@pytest.mark.skipif(sys.platform != "linux", reason="Windows cannot fork, and on macOS a fork is not safe")
@pytest.mark.parametrize("name", ["War", "Realm"])
def test_a_kill_leaves_each_change_whole_or_not_at_all(runs, name):
    run = runs[name]
    dice = Random(1)
    for way, seconds in dice.sample(list(enumerate(time_ways(run))), 5):
        kill_during(run, way, seconds, dice)  # which checks what is left


def test_the_check_finds_a_change_that_was_acknowledged_too_soon(runs):
    run = runs["War"]
    run.go_back_to(3)
    with repeatable(run.folder), pytest.raises(AssertionError, match="shown as stored is lost"):
        check_remains(run, acknowledged=4)


def test_the_check_finds_a_lost_backup(runs):
    run = runs["War"]
    last = len(WAR.ways)
    run.go_back_to(last)
    with repeatable(run.folder):
        backups.newest_good(run.folder / GAME).path.unlink()
        with pytest.raises(AssertionError, match="a backup is lost"):
            check_remains(run, acknowledged=last)


def test_a_change_in_two_transactions_is_found_with_no_kill(tmp_path):
    def write_twice(campaign):
        campaign.log.add_note(1, "One half")
        campaign.log.add_note(1, "The other")

    with pytest.raises(AssertionError, match="stored in 2 parts"):
        UnharmedRun(Script("Halves", WAR.make, [Way("two notes", write_twice)]), tmp_path)


def test_a_new_campaign_has_no_empty_file_in_its_place_at_any_moment(demo, tmp_path):
    path = tmp_path / "new.voevoda"
    sizes = set()

    def note_size(_frame, _event, _argument):
        if path.exists():
            sizes.add(path.stat().st_size)

    def trace_store(frame, _event, _argument):
        return note_size if frame.f_code.co_name == "create" else None

    usual_trace = sys.gettrace()
    sys.settrace(trace_store)
    try:
        Campaign.create(path, demo.game, demo.geometry()).close()
    finally:
        sys.settrace(usual_trace)
    assert sizes == {path.stat().st_size}
