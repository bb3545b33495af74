"""The tables of a campaign file, as migrations. The format version is the number of them applied."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # it is slow to load, and reading a file does not need it
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"VOEV")
TABLES = ("campaign", "log", "turns", "maps", "rules", "branches", "prints", "choices", "notes")
# A game is whole without these, and older files do not have them. Their rows are checked only as they are read.
# Each is given with the first format that has it.
ATTACHMENT_TABLES = {"tick_cards": 4, "pictures": 4, "mail_in": 5, "mail_out": 5}


class SchemaItem(NamedTuple):
    """A row of `sqlite_master`."""

    kind: str
    name: str
    table: str
    root_page: int
    sql: str


def _append_only_triggers(table: str) -> list[str]:
    return [
        f"CREATE TRIGGER {table}_no_{change.lower()} BEFORE {change} ON {table} "
        f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        for change in ("UPDATE", "DELETE")
    ]


def _append_only(db: "Database", *tables: str) -> None:
    for table in tables:
        for trigger in _append_only_triggers(table):
            db.execute(trigger)


def is_foreign(item: SchemaItem) -> bool:
    """Return whether this is someone else's SQL, which would run when our tables are used."""
    if item.kind == "trigger":
        return item.sql not in _append_only_triggers(item.table)
    is_real_table = item.kind == "table" and item.root_page  # a virtual table has no pages
    return item.name.lower() in (*TABLES, *ATTACHMENT_TABLES) and not is_real_table


def _run(db: "Database", script: str) -> None:
    # `executescript` would commit the migration's transaction.
    for statement in script.split(";"):
        db.execute(statement)


def first_format(db: "Database") -> None:
    """Make the tables and views of format 1."""
    _run(
        db,
        f"""
        CREATE TABLE log (
            id INTEGER PRIMARY KEY, parent INTEGER REFERENCES log CHECK (parent < id), act INTEGER NOT NULL,
            kind TEXT NOT NULL, turn INTEGER NOT NULL, time TEXT NOT NULL, body TEXT NOT NULL,
            master TEXT NOT NULL, checksum INTEGER NOT NULL);
        CREATE TABLE maps (id INTEGER PRIMARY KEY, board TEXT NOT NULL, chart TEXT NOT NULL, checksum INTEGER NOT NULL);
        CREATE TABLE rules (id INTEGER PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL);
        CREATE TABLE turns (
            id INTEGER PRIMARY KEY REFERENCES log, previous INTEGER REFERENCES turns CHECK (previous < id),
            turn INTEGER NOT NULL, map INTEGER NOT NULL REFERENCES maps, rules INTEGER NOT NULL REFERENCES rules,
            state TEXT NOT NULL, steps TEXT NOT NULL, played_from TEXT, checksum INTEGER NOT NULL);
        CREATE TABLE branches (
            id INTEGER PRIMARY KEY, tip INTEGER NOT NULL REFERENCES log, head INTEGER NOT NULL REFERENCES log,
            cause TEXT NOT NULL, turn INTEGER NOT NULL, time TEXT NOT NULL, master TEXT NOT NULL,
            checksum INTEGER NOT NULL);
        CREATE TABLE campaign (
            id INTEGER PRIMARY KEY CHECK (id = 1), rule_set TEXT NOT NULL, secret TEXT NOT NULL,
            head INTEGER NOT NULL REFERENCES log, checksum INTEGER NOT NULL);
        CREATE TABLE prints (
            id INTEGER PRIMARY KEY, time TEXT NOT NULL, turn INTEGER NOT NULL, kind TEXT NOT NULL, owner TEXT NOT NULL,
            body TEXT NOT NULL, master TEXT NOT NULL, checksum INTEGER NOT NULL);
        CREATE TABLE notes (
            id INTEGER PRIMARY KEY, time TEXT NOT NULL, turn INTEGER NOT NULL, text TEXT NOT NULL, master TEXT NOT NULL,
            checksum INTEGER NOT NULL);
        CREATE TABLE choices (id INTEGER PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL);

        CREATE VIEW history AS
            WITH RECURSIVE line(id) AS (
                SELECT head FROM campaign UNION SELECT parent FROM log JOIN line USING (id))
            SELECT id, kind, turn, time, body FROM log JOIN line USING (id) ORDER BY id;
        CREATE VIEW cards AS
            SELECT id, turn, time, json_extract(body, '$.card.head') AS head, json_extract(body, '$.text') AS text
            FROM history WHERE kind = 'card';
        CREATE VIEW steps AS
            SELECT history.turn, step.key + 1 AS number, json_extract(step.value, '$.step') AS step,
                json_extract(step.value, '$.rule') AS rule, step.value AS body
            FROM history JOIN turns USING (id), json_each(turns.steps) AS step;
        CREATE VIEW units AS
            SELECT turns.turn, unit.key AS code, json_extract(unit.value, '$.faction') AS faction,
                json_extract(unit.value, '$.kind') AS kind, json_extract(unit.value, '$.strength') AS strength,
                json_extract(unit.value, '$.at') AS sector
            FROM history JOIN turns USING (id), json_each(turns.state, '$.units') AS unit;

        PRAGMA application_id = {APPLICATION_ID};
        PRAGMA user_version = 1
        """,
    )
    _append_only(db, "log", "maps", "rules", "turns", "branches", "prints", "notes")


def second_format(db: "Database") -> None:
    """Give a correction its reason. The records of format 2 have new fields too, which need no change here."""
    _run(db, "ALTER TABLE branches ADD COLUMN reason TEXT; PRAGMA user_version = 2")


def third_format(db: "Database") -> None:
    """Add views of War's people, resources and kinds. A view that a user has made under such a name stays."""
    _run(
        db,
        f"""
        CREATE VIEW IF NOT EXISTS people AS
            SELECT turns.turn, person.key AS id, {_name_in("person", "name")} AS name,
                json_extract(person.value, '$.faction') AS faction,
                coalesce(json_extract(person.value, '$.leader'), 0) AS leader
            FROM history JOIN turns USING (id), json_each(turns.state, '$.people') AS person
            WHERE json_extract(person.value, '$.gone') IS NOT 1;
        CREATE VIEW IF NOT EXISTS goods AS
            WITH purses(turn, faction, person, purse) AS (
                SELECT turns.turn, estate.key, NULL, estate.value
                FROM history JOIN turns USING (id), json_each(turns.state, '$.estates') AS estate
                UNION ALL
                SELECT turns.turn, json_extract(person.value, '$.faction'), person.key,
                    json_extract(turns.state, '$.purses."' || person.key || '"')
                FROM history JOIN turns USING (id), json_each(turns.state, '$.people') AS person
                WHERE json_extract(person.value, '$.gone') IS NOT 1)
            SELECT turn, faction, person, 'coins' AS resource, coalesce(json_extract(purse, '$.treasury'), 0) AS amount
            FROM purses
            UNION ALL
            SELECT turn, faction, person, stock.key, stock.value FROM purses, json_each(purse, '$.stock') AS stock;
        CREATE VIEW IF NOT EXISTS enterprises AS
            SELECT turns.turn, county.key AS county, json_extract(county.value, '$.holder') AS faction,
                {_name_in("enterprise", "name")} AS name, json_extract(enterprise.value, '$.kind') AS kind,
                {_name_in("enterprise", "owner")} AS owner
            FROM history JOIN turns USING (id), json_each(turns.state, '$.counties') AS county,
                json_each(county.value, '$.enterprises') AS enterprise;
        CREATE VIEW IF NOT EXISTS unit_owners AS
            SELECT turns.turn, unit.key AS code, {_name_in("unit", "name")} AS name,
                {_name_in("unit", "owner")} AS owner
            FROM history JOIN turns USING (id), json_each(turns.state, '$.units') AS unit;
        CREATE VIEW IF NOT EXISTS kinds AS
            SELECT turns.turn, kind.key AS kind, coalesce({_name_in("kind", "name")}, kind.key) AS name,
                kind.value AS body
            FROM history JOIN turns USING (id) JOIN rules ON rules.id = turns.rules,
                json_each(rules.body, '$.kinds') AS kind;
        PRAGMA user_version = 3
        """,
    )


def fourth_format(db: "Database") -> None:
    """Add the layouts of War's printed tick cards, and the pictures of cards that were read.

    The records of format 4 have new fields and kinds too, such as who sent an entry by phone.
    """
    _run(
        db,
        """
        CREATE TABLE tick_cards (
            id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, turn INTEGER NOT NULL, unit TEXT NOT NULL,
            layout TEXT NOT NULL, checksum INTEGER NOT NULL);
        CREATE TABLE pictures (
            id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, unit TEXT NOT NULL, webp BLOB NOT NULL,
            checksum INTEGER NOT NULL);
        PRAGMA user_version = 4
        """,
    )
    _append_only(db, "tick_cards", "pictures")


def fifth_format(db: "Database") -> None:
    """Add the mail that a Realm game has received, and its outbox.

    War's log has new kinds of entry too, and new fields, for the factions that the computer plays.
    """
    _run(
        db,
        """
        CREATE TABLE mail_in (
            id INTEGER PRIMARY KEY, key TEXT NOT NULL, kind TEXT NOT NULL, turn INTEGER NOT NULL, body TEXT NOT NULL,
            checksum INTEGER NOT NULL);
        CREATE TABLE mail_out (
            id INTEGER PRIMARY KEY, status TEXT NOT NULL, kind TEXT NOT NULL, turn INTEGER NOT NULL, time TEXT NOT NULL,
            body TEXT NOT NULL, checksum INTEGER NOT NULL);
        PRAGMA user_version = 5
        """,
    )


def _name_in(row: str, field: str) -> str:
    """Return the SQL for a record's name in English, or else in Russian. It is NULL if there is none."""
    spellings = (f"nullif(json_extract({row}.value, '$.{field}.{language}'), '')" for language in ("en", "ru"))
    return f"coalesce({', '.join(spellings)})"


# A file knows each by its function's name, so none may be renamed.
MIGRATIONS = (first_format, second_format, third_format, fourth_format, fifth_format)
FORMAT = len(MIGRATIONS)


def migrate(db: "Database", steps: Iterable[Callable[["Database"], None]]) -> None:
    """Apply those of the migrations that the file has not had yet."""
    from sqlite_utils import Migrations

    migrations = Migrations("voevoda")
    for step in steps:
        migrations()(step)
    migrations.apply(db)
