"""The campaign file: what is stored when, and how a damaged or foreign file is refused."""

import sqlite3
from contextlib import closing

import pytest

from tests.war.games import campaign_of, hand_in_cards
from voevoda.base.errors import RefusalError
from voevoda.storage import schema, store
from voevoda.storage.check import find_damage
from voevoda.war.campaign.campaign import Campaign


def sql(path, script):
    """Run a statement on the file as another program would, and return its rows."""
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(script).fetchall()


@pytest.fixture
def path(demo):
    """The demo's file, closed after one turn."""
    demo.commit()
    demo.close()
    return demo.path


def test_a_card_is_on_disk_as_soon_as_it_is_entered(demo):
    hand_in_cards(demo, "l1 a6")
    assert sql(demo.path, "SELECT head, text FROM cards")[-1] == ("L1", "l1 a6")


def test_a_commit_that_fails_halfway_leaves_nothing(demo, monkeypatch):
    before = demo.path.read_bytes()
    append = store.Store.append

    def full_disk(self, table, rows):
        if table == "turns":
            raise OSError
        append(self, table, rows)

    monkeypatch.setattr(store.Store, "append", full_disk)
    with pytest.raises(OSError):  # noqa: PT011
        demo.commit()
    assert demo.path.read_bytes() == before
    assert demo.turn == 1


@pytest.mark.parametrize("change", ["DELETE FROM log", "UPDATE log SET body = ''", "UPDATE turns SET state = ''"])
def test_the_log_is_append_only(path, change):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(path, change)


def test_the_views_tell_the_game_to_any_sqlite_browser(path):
    assert sql(path, "SELECT turn, sector FROM units WHERE code = 'L2' ORDER BY turn") == [(1, "A7"), (2, "E2")]
    assert sql(path, "SELECT count(*) FROM steps WHERE step = 'Battle'") == [(7,)]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a Voevoda campaign"),
        (lambda data: b"L4: A2\n" * 100, "not a Voevoda campaign"),
        (lambda data: data[:68] + bytes(4) + data[72:], "another program's database"),
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer Voevoda"),
        (lambda data: data[:50], "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:4096] + bytes(4096) + data[8192:], "damaged"),
        (lambda data: data.replace(b'"strength":3', b'"strength":1'), "damaged"),
        (lambda data: data.replace(b"CREATE TABLE turns", b"CREATE TABLE turnz"), "damaged"),
    ],
)
def test_a_bad_file_is_refused_untouched(path, spoil, message):
    spoiled = spoil(path.read_bytes())
    path.write_bytes(spoiled)
    with pytest.raises(RefusalError, match=message):
        Campaign(path)
    assert path.read_bytes() == spoiled
    assert list(path.parent.glob("demo*")) == [path]


def test_check_finds_steps_that_do_not_lead_to_the_state(demo):
    turn = demo.preview()
    turn.steps = turn.steps[:-2] + turn.steps[-1:]
    demo.commit()
    assert "turn 1: Its stored steps" in "".join(find_damage(demo))


def test_an_older_file_is_migrated_at_its_first_write(path, monkeypatch):
    def later_format(db):
        db.execute("CREATE TABLE later (id INTEGER)")
        db.execute(f"PRAGMA user_version = {schema.FORMAT + 1}")

    monkeypatch.setattr(store, "MIGRATIONS", (*schema.MIGRATIONS, later_format))
    monkeypatch.setattr(store, "FORMAT", schema.FORMAT + 1)
    with Campaign(path) as campaign:
        assert sql(path, "PRAGMA user_version") == [(schema.FORMAT,)]
        hand_in_cards(campaign, "D1: B4")
        assert list(find_damage(campaign)) == []
    assert sql(path, "PRAGMA user_version") == [(schema.FORMAT + 1,)]


def test_the_format_number_is_the_one_written(path):
    assert sql(path, "PRAGMA user_version") == [(schema.FORMAT,)]


def test_a_campaign_is_never_overwritten(path):
    before = path.read_bytes()
    with pytest.raises(RefusalError, match="never overwritten"):
        campaign_of(path)
    assert path.read_bytes() == before


def test_odd_file_names_work(tmp_path):
    campaign_of(tmp_path / "Война #1 50% (б).voevoda", "L1 A1").close()
    assert [file.name for file in tmp_path.iterdir()] == ["Война #1 50% (б).voevoda"]


def test_a_turn_is_not_committed_unseen_when_another_program_has_changed_it(demo):
    demo.preview()
    with Campaign(demo.path) as other:
        hand_in_cards(other, "L1: A6")
    with pytest.raises(RefusalError, match="another program"):
        demo.commit()
    assert demo.commit().state.units["L1"].at == "A6"


def test_damage_in_an_earlier_turn_is_refused_before_anything_is_written(path):
    spoiled = path.read_bytes().replace(b"L2: E2", b"L2: E3")
    path.write_bytes(spoiled)
    with pytest.raises(RefusalError, match=r"damaged \(table log"):
        Campaign(path)
    assert path.read_bytes() == spoiled


def test_a_campaign_of_an_unknown_rule_set_asks_for_a_newer_program(demo):
    opened = demo.log.store
    with opened.writing():
        opened.put("campaign", opened.row("campaign", 1) | {"rule_set": "chess"})
    with pytest.raises(RefusalError, match="its rules need a newer Voevoda"):
        Campaign(demo.path)


@pytest.mark.parametrize(
    "tampering",
    [
        "CREATE TRIGGER x BEFORE INSERT ON campaign BEGIN SELECT RAISE(IGNORE); END",
        "DROP TRIGGER log_no_update; CREATE TRIGGER log_no_update AFTER INSERT ON log BEGIN DELETE FROM choices; END",
        "DROP TABLE notes; CREATE VIEW Notes AS WITH r(id) AS (SELECT 1 UNION SELECT id + 1 FROM r) SELECT * FROM r",
    ],
)
def test_a_files_own_sql_is_never_run(path, tampering):
    with closing(sqlite3.connect(path)) as browser:
        browser.executescript(tampering)
    with pytest.raises(RefusalError, match="was put into it by another program"):
        Campaign(path)


def test_a_browsers_view_and_write_ahead_log_do_no_harm(path):
    with closing(sqlite3.connect(path)) as browser:
        browser.executescript("CREATE VIEW mine AS SELECT * FROM units; PRAGMA journal_mode = WAL")
    with Campaign(path) as campaign:
        campaign.commit()
    assert sql(path, "PRAGMA journal_mode") == [("delete",)]


def test_damage_to_an_open_file_is_found_at_the_commit_and_ends_the_writing(demo):
    data = demo.path.read_bytes()
    with demo.path.open("r+b") as file:
        file.seek(data.index(b"Flint"))
        file.write(b"X")
    demo.commit()
    spoiled = demo.path.read_bytes()
    assert "is damaged" in "".join(demo.backup_warnings)
    with pytest.raises(RefusalError, match="is damaged"):
        demo.commit()
    assert demo.path.read_bytes() == spoiled


def test_sqlite_is_never_given_a_host():
    assert store.without_host("file://camp/games/a%20b.voevoda") == "file:////camp/games/a%20b.voevoda"
    assert store.without_host("file:///C:/games/a.voevoda") == "file:///C:/games/a.voevoda"
