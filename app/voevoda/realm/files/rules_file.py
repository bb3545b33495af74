"""Reads and writes Realm's rules data.

The reader follows the types of the `Rules` record and of its parts, so a new setting needs no code here.
"""

from fractions import Fraction
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec import Struct, inspect
from msgspec.structs import asdict, replace

from voevoda.base.checked_fields import LARGEST_NUMBER, Field
from voevoda.base.errors import excerpt
from voevoda.base.factions import PICTURES
from voevoda.base.language import Name, _
from voevoda.base.toml_file import TomlFile
from voevoda.realm.rules.model.rules import CLASSIC_RULES_FILE, RULES_FILE, Rules, classic_rules, default_rules
from voevoda.realm.rules.model.rules_check import problems_in_rules

# A file may name these under `whole`, and then they have only the definitions that it gives. Terrains are fixed.
_REPLACEABLE_CATALOGUES = ("resources", "technologies", "buildings", "items", "improvements")
CATALOGUES = ("terrains", *_REPLACEABLE_CATALOGUES)

CLASSIC = "classic"  # a master may give this word in place of a file's name


# Writing


def rules_text(rules: Rules) -> str:
    """Return the rules as a TOML file. The defaults and the classic data come with their comments."""
    if rules == default_rules():
        return RULES_FILE.read_text(encoding="utf-8")
    if rules == classic_rules():
        return CLASSIC_RULES_FILE.read_text(encoding="utf-8")
    return tomli_w.dumps({"whole": _REPLACEABLE_CATALOGUES} | as_toml_values(rules))


def as_toml_values(rules: object) -> Any:
    """Return the rules, or any part of them, as the plain values that TOML has."""
    return msgspec.json.decode(msgspec.json.encode(rules, enc_hook=_fraction_as_number))


def _fraction_as_number(fraction: Fraction) -> int | float:
    return int(fraction) if fraction.denominator == 1 else float(fraction)


# Reading


def chosen_rules(name: Path, base: Rules | None = None, folder: Path = Path()) -> Rules:
    """Return the rules that a master has named: those in a file, or the classic ones if no file has their name."""
    path = folder / name
    if str(name) == CLASSIC and not path.is_file():
        return classic_rules()
    return read_rules(path, base)


def read_rules(path: Path, base: Rules | None = None) -> Rules:
    """Return the rules in a file, or refuse it. Whatever it leaves out is as in the base, or else the default."""
    file = TomlFile(path)
    rules = rules_from_table(file.root, base)
    file.refuse_if_problems()
    return rules


def rules_from_table(root: Field, base: Rules | None = None) -> Rules:
    """Return the rules in a table, and note its problems in the field.

    Whatever the table leaves out is as in the base, or else the default.
    """
    whole_catalogues = [field.choice(_REPLACEABLE_CATALOGUES, default="items") for field in root["whole"].elements()]
    tables = root.with_value({key: field.value for key, field in root.items() if key != "whole"})
    if base is None:
        base = classic_rules() if _is_of_first_release(root) else default_rules()
    rules: Rules = _read_field(tables, inspect.type_info(Rules), base)
    for catalogue in whole_catalogues:
        if root[catalogue].is_given:
            definitions = asdict(rules)[catalogue]
            given_definitions = {key: definitions[key] for key, _field in root[catalogue].items()}
            rules = replace(rules, **{catalogue: given_definitions})
    # Rules that were read with problems have stand-ins for values, and cannot be checked as a whole.
    if not root.problems:
        for path, problem in problems_in_rules(rules):
            Field(None, (*root.path, *path), root.problems).add_problem(problem)
    return rules


def _is_of_first_release(root: Field) -> bool:
    """Return whether a table has all the first release's settings and no later one, as the files that it printed do.

    Such a file is a whole game's data, so no later rule is turned on behind its master's back.
    """
    for group in msgspec.structs.fields(Rules):
        if root[group.name].is_given != group.required:
            return False
        if group.required and group.name not in CATALOGUES:
            settings = msgspec.structs.fields(group.type)
            if any(root[group.name][setting.name].is_given != setting.required for setting in settings):
                return False
    return True


def _read_field(field: Field, wanted: inspect.Type, default: Any = None) -> Any:
    """Read a field as the wanted type. A record or a catalogue takes whatever is left out from the default."""
    match wanted:
        case inspect.StructType() if wanted.cls is Name:
            return field.name()
        case inspect.StructType():
            return _read_record(field, wanted, default)
        case inspect.DictType():
            # A catalogue is amended. A table that lies deeper, such as a cost, is replaced.
            is_catalogue = len(field.path) == 1
            return _read_dict(field, wanted.value_type, default if is_catalogue else {})
        case inspect.VarTupleType():
            return tuple(_read_field(element, wanted.item_type) for element in field.elements())
        case inspect.TupleType():
            return _read_fixed_tuple(field, wanted.item_types)
        case inspect.UnionType():  # the other type is None, which TOML cannot give
            return _read_field(field, wanted.types[0])
        case inspect.LiteralType():
            choices = [str(value) for value in wanted.values]
            return field.choice(choices, default=choices[0])
        case inspect.BoolType():
            return field.flag()
        case inspect.IntType():
            return field.whole_number(default=0)
        case inspect.StrType():
            return _read_text(field)
    return _read_fraction(field)


def _read_record(field: Field, wanted: inspect.StructType, default: Struct | None) -> Struct:
    field.table(*(member.name for member in wanted.fields))
    values = {} if default is None else asdict(default)
    for member in wanted.fields:
        name = member.name
        if field[name].is_given:
            values[name] = _read_field(field[name], member.type, values.get(name))
        elif default is None and member.required:
            field[name].required()
            values[name] = None
    return wanted.cls(**values)


def _read_dict(field: Field, value_type: inspect.Type, default: dict[str, Any]) -> dict[str, Any]:
    """Read a catalogue, or a table of goods or of limits.

    A definition that has a name is whole, and one with none amends the default's. Goods hold no zeros.
    """
    values = dict(default)
    for key, entry in field.items():
        amended = None if entry["name"].is_given else default.get(key)
        values[key] = _read_field(entry, value_type, amended)
    if field.path[-1] == "sector_limits":  # a limit of 0 forbids the sector
        return values
    return {key: value for key, value in values.items() if value != 0}


def _read_fixed_tuple(field: Field, types: tuple[inspect.Type, ...]) -> tuple[object, ...]:
    elements = field.elements()
    if len(elements) != len(types):
        field.add_problem(_("A list of {count} numbers is needed here.", count=len(types)))
    return tuple(_read_field(element, wanted) for element, wanted in zip(elements, types, strict=False))


def _read_text(field: Field) -> str:
    text = field.text()
    if field.path[-1] == "picture" and text not in PICTURES:
        field.add_unknown_word(_("There is no picture “{typed}”.", typed=excerpt(text)), text, PICTURES)
    return text


def _read_fraction(field: Field) -> Fraction:
    least = -LARGEST_NUMBER if _may_be_negative(field) else 0
    value = field.real_number(default=0, least=least, most=LARGEST_NUMBER)
    return Fraction(f"{value:.6f}")


def _may_be_negative(field: Field) -> bool:
    """Return whether a field is the second number of a curve's point, which is a change in morale or health."""
    match field.path:
        case (_table, str(key), _point, 1):
            return key.endswith("_curve")
    return False
