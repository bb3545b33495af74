"""The sets of house rules from which a new campaign can begin: the program's own, and a master's file."""

from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from voevoda.base.language import Name
from voevoda.base.paths import bundled_path
from voevoda.war.files.rules_file import read_rules_file
from voevoda.war.files.starting_kit import DEFAULT_KIT, Kit, KitGroup, KitItem
from voevoda.war.rules.model.rules import Rules, default_rules


class ReadyRules(NamedTuple):
    """A set of house rules, with the starting kit that suits it."""

    name: Name
    about: Name  # a sentence or two; a master's file has none
    rules: Rules
    kit: Kit


class _ListedSet(Struct, forbid_unknown_fields=True):
    name: dict[str, str]
    about: dict[str, str]
    file: str = ""
    kit: dict[KitGroup, dict[str, int]] = {}


def bundled_rules() -> list[ReadyRules]:
    """Return the sets that come with the program. The first is the game's own rules."""
    index = bundled_path("resources", "rules", "ready-sets.toml")
    listed_sets = msgspec.toml.decode(index.read_bytes(), type=dict[str, list[_ListedSet]])["sets"]
    return [_read_listed_set(listed, index.parent) for listed in listed_sets]


def _read_listed_set(listed: _ListedSet, folder: Path) -> ReadyRules:
    rules = read_rules_file(folder / listed.file) if listed.file else default_rules()
    changes = {KitItem(group, key): count for group, counts in listed.kit.items() for key, count in counts.items()}
    return ReadyRules(Name(**listed.name), Name(**listed.about), rules, {**DEFAULT_KIT, **changes})


def rules_from_file(path: Path) -> ReadyRules:
    """Return the set that a master's file holds, with the usual kit, or else refuse the file."""
    return ReadyRules(Name(path.name), Name(), read_rules_file(path), DEFAULT_KIT)
