"""Reads and writes Realm's rules data. The records' own types say what each key may hold."""

from fractions import Fraction
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec import inspect
from msgspec.structs import replace

from voevoda.base.checked_fields import LARGEST_NUMBER, Field
from voevoda.base.errors import excerpt
from voevoda.base.factions import PICTURES
from voevoda.base.language import Name, _
from voevoda.base.toml_file import TomlFile
from voevoda.realm.rules.model.rules import RULES_FILE, Rules, default_rules
from voevoda.realm.rules.model.rules_check import flaws_of

CATALOGUES = ("terrains", "resources", "technologies", "buildings", "items", "improvements")


def read_rules(path: Path, base: Rules | None = None) -> Rules:
    file = TomlFile(path)
    rules = rules_in(file.root, base)
    file.refuse_if_wrong()
    return rules


def rules_in(root: Field, base: Rules | None = None) -> Rules:
    """What is left out is as in the base, or else the default. Problems go to the field."""
    whole = [one.choice(CATALOGUES[1:], "items") for one in root["whole"].each()]
    given = root.holding({key: field.value for key, field in root.items() if key != "whole"})
    rules: Rules = _read(given, inspect.type_info(Rules), base or default_rules())
    for catalogue in (one for one in whole if root[one].given):
        rules = replace(
            rules, **{catalogue: {key: getattr(rules, catalogue)[key] for key, _field in root[catalogue].items()}}
        )
    for path, cause in () if root.problems else flaws_of(rules):
        Field(None, (*root.path, *path), root.problems).wrong(cause)
    return rules


def as_table(rules: object) -> Any:
    """The rules, or any part of them, as TOML has it."""
    return msgspec.json.decode(
        msgspec.json.encode(rules, enc_hook=lambda n: int(n) if n.denominator == 1 else float(n))
    )


def rules_text(rules: Rules) -> str:
    """The defaults come with their comments."""
    return (
        RULES_FILE.read_text(encoding="utf-8")
        if rules == default_rules()
        else tomli_w.dumps({"whole": CATALOGUES[1:]} | as_table(rules))
    )


def _read(field: Field, kind: inspect.Type, default: Any = None) -> Any:
    match kind:
        case inspect.StructType() if kind.cls is Name:
            return field.name()
        case inspect.StructType():
            return _record(field, kind, default)
        case inspect.DictType():
            return _table(field, kind.value_type, default if len(field.path) == 1 else {})
        case inspect.VarTupleType():
            return tuple(_read(one, kind.item_type) for one in field.each())
        case inspect.TupleType():
            if len(each := field.each()) != len(kind.item_types):
                field.wrong(_("A list of {count} numbers is needed here.", count=len(kind.item_types)))
            return tuple(_read(one, item) for one, item in zip(each, kind.item_types, strict=False))
        case inspect.UnionType():
            return _read(field, kind.types[0])
    return _value(field, kind)


def _record(field: Field, kind: inspect.StructType, default: Any) -> Any:
    field.table(*(one.name for one in kind.fields))
    values = {}
    for one in kind.fields:
        if field[one.name].given:
            values[one.name] = _read(field[one.name], one.type, getattr(default, one.name, None))
        elif default is not None:
            values[one.name] = getattr(default, one.name)
        elif one.required:
            values[one.name] = None
            field[one.name].required()
    return kind.cls(**values)


def _table(field: Field, kind: inspect.Type, default: dict[str, Any]) -> dict[str, Any]:
    """A definition with a name is whole. One without amends the one that there is."""
    read = default | {
        key: _read(one, kind, None if one["name"].given else default.get(key)) for key, one in field.items()
    }
    return {key: value for key, value in read.items() if value != 0}


def _value(field: Field, kind: inspect.Type) -> object:
    if isinstance(kind, inspect.LiteralType):
        return field.choice(choices := [str(one) for one in kind.values], choices[0])
    if isinstance(kind, inspect.BoolType):
        return field.flag()
    if isinstance(kind, inspect.IntType):
        return field.number(0)
    if isinstance(kind, inspect.StrType):
        if (text := field.text()) not in PICTURES and field.path[-1] == "picture":
            field.unknown(_("There is no picture “{typed}”.", typed=excerpt(text)), text, PICTURES)
        return text
    is_change = len(field.path) == 4 and str(field.path[1]).endswith("_curve") and field.path[3] == 1
    number = field.measure(0, -LARGEST_NUMBER * is_change, LARGEST_NUMBER)
    return Fraction(f"{number:.6f}")
