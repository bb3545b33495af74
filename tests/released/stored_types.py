"""The types that are stored in files, and a description of them that has no name of a class or a module in it."""

import sqlite3
from collections import deque
from contextlib import closing
from typing import get_origin

import msgspec
from msgspec import inspect

from voevoda import api
from voevoda.maps.edit.journal import MapOrigin, _Change
from voevoda.maps.model.board import Board
from voevoda.maps.model.geometry import MapGeometry
from voevoda.realm.campaign.deadline import DeadlineRecord
from voevoda.realm.campaign.entries import Entry as RealmEntry
from voevoda.realm.campaign.post_records import Mailbox, Outgoing, Received
from voevoda.realm.rules.model.planet import Planet
from voevoda.realm.rules.model.rules import Rules as RealmRules
from voevoda.realm.rules.model.steps import Step as RealmStep
from voevoda.realm.rules.model.world import World
from voevoda.tabletop.files.table_file import _Stored
from voevoda.ui.preferences import Remembered
from voevoda.war.campaign.clock import ClockRecord
from voevoda.war.campaign.entries import Entry as WarEntry
from voevoda.war.campaign.links import SiteRecord
from voevoda.war.printing.print_history import PrintRecord
from voevoda.war.printing.print_queue import Choices
from voevoda.war.printing.ticks.layout import TickLayout
from voevoda.war.rules.model.rules import Rules as WarRules
from voevoda.war.rules.model.rulings import Question
from voevoda.war.rules.model.state import State
from voevoda.war.rules.model.steps import Step as WarStep

# By snapshot, and then by the table and column, or the file, that holds it.
ROOTS = {
    "war": {
        "log.body": WarEntry,
        "turns.state": State,
        "turns.steps": WarStep,
        "rules.body": WarRules,
        "maps.board": Board,
        "maps.chart": MapGeometry,
        "choices.body": Choices,
        "choices.body, row 2": ClockRecord,
        "choices.body, row 3": SiteRecord,
        "prints.body": PrintRecord,
        "tick_cards.layout": TickLayout,
        "json.questions": Question,
    },
    "realm": {
        "log.body": RealmEntry,
        "turns.state": World,
        "turns.steps": RealmStep,
        "rules.body": RealmRules,
        "maps.board": Planet,
    },
    "realm-post": {
        "choices.body": DeadlineRecord,
        "choices.body, row 2": Mailbox,
        "mail_in.body": Received,
        "mail_out.body": Outgoing,
    },
    "table-file": {"table": _Stored},
    "unsaved-map": {"first-line": MapOrigin, "later-line": _Change},
    "preferences": {"preferences": Remembered},
}
RECORDS = (inspect.StructType, inspect.NamedTupleType, inspect.DataclassType, inspect.TypedDictType)
LISTS = (inspect.ListType, inspect.VarTupleType, inspect.SetType, inspect.FrozenSetType)


def as_json(value):
    return msgspec.json.encode(value, enc_hook=str, order="sorted").decode()


def members_of(info):
    return info.types if isinstance(info, inspect.UnionType) else (info,)


def tagged_records(root):
    """Return the records of a union by their tags."""
    return {member.tag: member for member in members_of(inspect.type_info(root))}


class Description:
    """Describes types line by line. A record is named by its tag, or else by the first path that leads to it."""

    def __init__(self, roots):
        self._names = {}
        self._waiting = deque()
        self.lines = []
        for path, root in roots.items():
            self._add_line(path, self._describe(inspect.type_info(root), path))
        while self._waiting:
            self._add_record(*self._waiting.popleft())
        self.lines.sort()

    def _add_line(self, path, kinds, default=""):
        """Give each member of a long union a line of its own, so that a new member only adds a line."""
        if len(kinds) > 3:
            self.lines += [f"{path} may be {kind}{default}" for kind in kinds]
        else:
            self.lines.append(f"{path} is {' | '.join(kinds)}{default}")

    def _add_record(self, name, record):
        is_array = isinstance(record, inspect.NamedTupleType) or getattr(record, "array_like", False)
        if is_array:
            self.lines.append(f"{name} is an array: {', '.join(field.encode_name for field in record.fields)}")
        elif not record.fields:
            self.lines.append(f"{name} has no fields")
        if isinstance(record, inspect.StructType) and omits_defaults(record.cls):
            self.lines.append(f"{name} omits its defaults")
        for field in sorted(record.fields, key=lambda field: field.encode_name):
            path = f"{name}.{field.encode_name}"
            self._add_line(path, self._describe(field.type, path), default_of(field))

    def _describe(self, info, path):
        """Return the kinds of value that a type allows."""
        members = sorted(members_of(info), key=lambda member: str(getattr(member, "tag", "")))
        return sorted(kind for member in members for kind in self._describe_member(member, path))

    def _describe_inside(self, info, path):
        kinds = self._describe(info, path)
        if len(kinds) <= 3:
            return " | ".join(kinds)
        self._add_line(path, kinds)
        return f"<{path}>"

    def _describe_member(self, info, path):
        if isinstance(info, inspect.LiteralType):
            return list(map(as_json, info.values))
        if isinstance(info, inspect.EnumType):
            return [as_json(member.value) for member in info.cls]
        if isinstance(info, RECORDS):
            return [f"<{self._name_of(info, path)}>"]
        if isinstance(info, LISTS):
            return [f"[{self._describe_inside(info.item_type, f'{path}[]')}, ...]"]
        if isinstance(info, inspect.TupleType):
            items = [self._describe_inside(item, f"{path}[{index}]") for index, item in enumerate(info.item_types)]
            return [f"[{', '.join(items)}]"]
        if isinstance(info, inspect.DictType):
            key = self._describe_inside(info.key_type, f"{path}{{key}}")
            return [f"{{{key}: {self._describe_inside(info.value_type, f'{path}{{}}')}}}"]
        if isinstance(info, inspect.CustomType):
            return [info.cls.__name__]  # Only Python's own `Fraction` comes here.
        return [type(info).__name__.removesuffix("Type").lower()]

    def _name_of(self, record, path):
        if record.cls not in self._names:
            tag = getattr(record, "tag", None)
            self._names[record.cls] = path if tag is None else f"{record.tag_field}={tag}"
            self._waiting.append((self._names[record.cls], record))
        return self._names[record.cls]


def omits_defaults(struct):
    return (get_origin(struct) or struct).__struct_config__.omit_defaults


def default_of(field):
    if field.required:
        return ""
    if field.default_factory is not msgspec.NODEFAULT:
        return f", by default {as_json(field.default_factory())}"
    if field.default is msgspec.NODEFAULT or field.default is msgspec.UNSET:
        return ", or left out"
    return f", by default {as_json(field.default)}"


def describe_sql(folder):
    """Make a campaign in this folder, and return its header, tables, views, triggers and migrations."""
    api.Campaign.demo(folder / "demo.voevoda").close()
    with closing(sqlite3.connect(folder / "demo.voevoda")) as database:
        lines = [
            f"{pragma} = {database.execute(f'PRAGMA {pragma}').fetchone()[0]}"
            for pragma in ("application_id", "user_version")
        ]
        statements = database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY type, name")
        lines += [" ".join(sql.split()) for (sql,) in statements]
        migrations = database.execute("SELECT migration_set, name FROM _sqlite_migrations")
        lines += [f"migration {group} {name}" for group, name in migrations]
    return lines
