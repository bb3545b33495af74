"""Adds and deletes the entries of the house rules: kinds, resources, enterprises, operations and technologies.

Every function returns new rules, and changes nothing. A new entry's key is made from its name.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.war.rules.model.goods import Amount, amount_of, goods_of
from voevoda.war.rules.model.kinds import STANDARD_TECHNOLOGIES
from voevoda.war.rules.model.operation_names import other_names
from voevoda.war.rules.model.people import new_id
from voevoda.war.rules.model.rule_problems import (
    RESERVED_KEYS,
    RESERVED_RESOURCE_KEYS,
    RulePath,
    name_problems,
    rule_problems,
)
from voevoda.war.rules.model.rule_values import value_at, with_value
from voevoda.war.rules.model.rules import Rules, default_rules
from voevoda.war.rules.model.shorthand import TARGETS_BY_EFFECT, Shorthand

# Each operation is a technology too, but here "technologies" are only those that are no operations.
EntryTable = Literal["kinds", "resources", "enterprises", "operations", "technologies"]
ValueT = TypeVar("ValueT")

_standard_rules = cache(default_rules)


class Entry(NamedTuple):
    """One thing that the house rules name."""

    table: EntryTable
    key: str

    @property
    def name_path(self) -> RulePath:
        """The path to its name, which is also that of a problem with the name."""
        return ("technologies" if self.table == "operations" else self.table, self.key, "name")

    @property
    def is_standard(self) -> bool:
        """Whether every campaign has it."""
        return self.key in names_in(_standard_rules(), self.table)

    def owns(self, path: RulePath) -> bool:
        """Return whether a path leads to one of this entry's values."""
        tables = {
            "kinds": ("kinds", "prices", "upkeep"),
            "resources": ("resources",),
            "enterprises": ("enterprises", "prices", "income"),
            "operations": ("operations", "technologies"),
            "technologies": ("technologies",),
        }
        return path[0] in tables[self.table] and path[1:2] == (self.key,)


def names_in(rules: Rules, table: EntryTable) -> dict[str, Name]:
    """Return the names of a table's entries, by their keys."""
    match table:
        case "kinds":
            return {key: kind.name for key, kind in rules.kinds.items()}
        case "resources":
            return rules.resources
        case "enterprises":
            return rules.enterprises
        case "operations":
            return {key: card.name for key, card in rules.operations.items()}
        case "technologies":
            return {key: rules.name_of_technology(key) for key in rules.technologies if key not in rules.operations}


# Adding.


def with_new_entry(rules: Rules, table: EntryTable, name: Name, model: str = "") -> tuple[Rules, Entry]:
    """Return the rules with a new entry, and that entry. A bad name, or one entry too many, is refused.

    The model of a kind of unit is the kind that it copies (K1), and that of an operation is its effect.
    """
    entry = Entry(table, new_id(name, _taken_keys(rules, table), fallback="new"))
    added = _with_entry(rules, entry, name, model)
    known_problems = {*rule_problems(rules), *name_problems(rules)}
    for problem in (*rule_problems(added), *name_problems(added)):
        is_of_name_or_count = problem.path[-1] in ("name", table)
        if is_of_name_or_count and problem not in known_problems:
            raise RefusalError(problem.cause)
    return added, entry


def _taken_keys(rules: Rules, table: EntryTable) -> Iterable[str]:
    if table == "resources":
        return (*rules.resources, *RESERVED_RESOURCE_KEYS)
    if table in ("kinds", "enterprises"):
        return (*rules.kinds, *rules.enterprises, *RESERVED_KEYS)
    # A file may call a technology by a name, so no key may look like one.
    names = [*map(rules.name_of_technology, rules.researchable), *STANDARD_TECHNOLOGIES.values()]
    spellings = [spelling for name in names for spelling in name.spellings]
    spellings += [spelling for key, card in rules.operations.items() for spelling in other_names(key, card)]
    return (*rules.researchable, *rules.abilities, *spellings)


def _with_entry(rules: Rules, entry: Entry, name: Name, model: str) -> Rules:
    key = entry.key
    match entry.table:
        case "kinds":
            return rules.with_kind_like(key, name, model)
        case "resources":
            return with_value(rules, entry.name_path, name)
        case "enterprises":
            return replace(
                rules,
                enterprises=rules.enterprises | {key: name},
                prices=rules.prices | {key: rules.prices["other"]},
                income=rules.income | {key: 0},
            )
        case "operations":
            effect = next(effect for effect in TARGETS_BY_EFFECT if effect == model)
            operation = Shorthand(name, effect, TARGETS_BY_EFFECT[effect][0], amount=1)
            return replace(rules, operations=rules.operations | {key: operation.card})
        case "technologies":
            priced = with_value(rules, ("technologies", key), rules.prices["research"])
            return with_value(priced, entry.name_path, name)


# Deleting.


def users_in_rules(rules: Rules, entry: Entry) -> list[str]:
    """Return the names of the other things in the rules that use an entry."""
    key = entry.key
    kinds = rules.kinds.values()
    users: list[Name | str]
    match entry.table:
        case "kinds":
            users = [kind.name for kind in kinds if kind.shown_as == key]
        case "enterprises":
            users = [kind.name for kind in kinds if kind.raised_at == key]
        case "resources":
            users = [name for name, amount in _named_amounts(rules) if key in goods_of(amount)]
        case "operations" | "technologies":
            users = [kind.name for kind in kinds if kind.needs == key]
            users += [rules.name_of_technology(other) for other, needed in rules.prerequisites.items() if key in needed]
    return list(dict.fromkeys(map(str, users)))


def _named_amounts(rules: Rules) -> Iterator[tuple[Name | str, Amount]]:
    """Yield every price, income and upkeep that the master sees, with the name of what has it."""
    for key, kind in rules.kinds.items():
        yield kind.name, rules.prices[key]
        yield kind.name, rules.upkeep.get(key, 0)
    for key, name in rules.enterprises.items():
        yield name, rules.prices[key]
        yield name, rules.income.get(key, 0)
    for key, price in rules.researchable.items():
        yield rules.name_of_technology(key), price
    yield _("+1 strength"), rules.prices["upgrade"]
    yield _("an operation card"), rules.prices["card"]


def without_entry(rules: Rules, entry: Entry) -> Rules:
    """Return the rules with nothing left of an entry that nothing else in them uses."""

    def without(table: dict[str, ValueT]) -> dict[str, ValueT]:
        return {key: value for key, value in table.items() if key != entry.key}

    match entry.table:
        case "kinds":
            return replace(
                rules, kinds=without(rules.kinds), prices=without(rules.prices), upkeep=without(rules.upkeep)
            )
        case "enterprises":
            enterprises = without(rules.enterprises)
            return replace(rules, enterprises=enterprises, prices=without(rules.prices), income=without(rules.income))
        case "resources":
            # The price that a new technology begins with may have it, though no technology does.
            research = amount_of(without(rules.price_of("research")))
            return replace(rules, resources=without(rules.resources), prices=rules.prices | {"research": research})
        case "operations" | "technologies":
            return replace(
                rules,
                operations=without(rules.operations),
                technologies=without(rules.technologies),
                technology_names=without(rules.technology_names),
                prerequisites=without(rules.prerequisites),
            )


def with_standard_entry(rules: Rules, entry: Entry) -> Rules:
    """Return the rules with a standard entry as a campaign with no house rules has it."""
    standard = _standard_rules()
    key = entry.key
    if entry.table == "kinds":
        rules = replace(rules, kinds=rules.kinds | {key: standard.kinds[key]})
    elif entry.table == "operations":
        rules = replace(rules, operations=rules.operations | {key: standard.operations[key]})
    paths = [("prices", key), ("income", key), ("upkeep", key), ("technologies", key), ("technologies", key, "needs")]
    for path in (entry.name_path, *filter(entry.owns, paths)):
        rules = with_value(rules, path, value_at(standard, path))
    return rules
