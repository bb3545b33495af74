"""Whatever changes in what a file stores, its format's number rises with it.

Otherwise an older program would call a newer file damaged, where it should ask to be updated.
"""

import hashlib
import json
from pathlib import Path

import pytest

from tests.released.recorder import unpack_fixture
from tests.released.snapshot import IS_UPDATING, UPDATE_COMMAND
from tests.released.stored_types import ROOTS, Description, describe_sql
from tests.released.test_snapshots import key_paths
from voevoda.maps.formats import map_file
from voevoda.storage import schema
from voevoda.tabletop.files import table_file

PINNED = Path(__file__).parent / "format-numbers.json"


def describe_campaign(folder):
    records = [line for name in ("war", "realm", "realm-post") for line in Description(ROOTS[name]).lines]
    return [*describe_sql(folder), *records]


def describe_table(_folder):
    return Description(ROOTS["table-file"]).lines


def describe_map(folder):
    """A map file has no record of its own, so this lists the map's model, and the keys of a file that is written."""
    model = {name: ROOTS["war"][name] for name in ("maps.board", "maps.chart")}
    written = folder / "written.geojson"
    map_file.write_map_file(map_file.read_editable_map(unpack_fixture("map.geojson", folder)), written)
    keys = set(key_paths(json.loads(written.read_bytes()), "map"))
    return [*Description(model).lines, *sorted(keys)]


FORMATS = {
    "campaign": (schema.FORMAT, describe_campaign),
    "map": (map_file.FORMAT_VERSION, describe_map),
    "table": (table_file.FORMAT_VERSION, describe_table),
}


def digest_of(lines):
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def complaint(kind, number, digest, pinned):
    """Return what is wrong, if this number and this digest of what is stored do not go with the pinned ones."""
    if number < pinned["number"]:
        return f"The {kind} format's number may never fall."
    if number > pinned["number"]:
        return f"The {kind} format has a new number. To pin it, run: {UPDATE_COMMAND}"
    if digest != pinned["digest"]:
        return f"A {kind} stores something new, so raise its number from {number}. See docs/architecture.md."
    return None


@pytest.mark.parametrize("kind", FORMATS)
def test_what_is_stored_changes_only_with_the_formats_number(kind, tmp_path):
    number, describe = FORMATS[kind]
    digest = digest_of(describe(tmp_path))
    pins = json.loads(PINNED.read_bytes())
    if IS_UPDATING and number > pins[kind]["number"]:
        pins[kind] = {"number": number, "digest": digest}
        PINNED.write_text(json.dumps(pins, indent=1) + "\n", encoding="utf-8", newline="\n")
    assert complaint(kind, number, digest, pins[kind]) is None


def test_a_new_column_with_the_same_number_is_noticed(tmp_path, monkeypatch):
    def second_format(db):
        schema.second_format(db)
        db.execute("ALTER TABLE notes ADD COLUMN colour TEXT")

    monkeypatch.setattr(
        "voevoda.storage.store.MIGRATIONS", (schema.first_format, second_format, *schema.MIGRATIONS[2:])
    )
    digest = digest_of(describe_campaign(tmp_path))
    pinned = json.loads(PINNED.read_bytes())["campaign"]
    assert "raise its number" in complaint("campaign", schema.FORMAT, digest, pinned)
