"""Puts a change of the house rules into words, for a report and for the chronicle (I6)."""

from collections.abc import Iterator
from typing import Any, get_args

from msgspec.structs import replace

from voevoda.base.language import Name, _
from voevoda.war.rules.model.operation_names import with_true_name
from voevoda.war.rules.model.rule_entries import Entry, EntryTable, names_in
from voevoda.war.rules.model.rule_problems import RulePath
from voevoda.war.rules.model.rule_values import value_at, with_value
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.shorthand import shorthand_of
from voevoda.war.text.house_rules import RuleRow, rule_groups
from voevoda.war.text.kind_traits import trait_values
from voevoda.war.text.names import RuleNames, capitalised, comma_list
from voevoda.war.text.rule_entries import entry_facts, table_titles
from voevoda.war.text.rules_sheet import describe_operation


def changed_rules(old: Rules, new: Rules) -> Iterator[str]:
    """Yield a phrase for each thing that differs. What has been renamed is called by its old name until the end."""
    yield from _added_and_deleted(old, new)
    yield from _changed_rows(old, new)
    # With the old names, a trait that names something renamed is not taken for a changed one.
    as_named_before = _with_names_of(old, new)
    yield from _changed_kinds(old, as_named_before)
    yield from _changed_technologies(old, as_named_before)
    yield from _renamed(old, new)


def _kept_entries(old: Rules, new: Rules) -> Iterator[tuple[Entry, Name, Name]]:
    """Yield each entry that both rules have, with its old name and its new one."""
    for table in get_args(EntryTable):
        old_names = names_in(old, table)
        for key, name in names_in(new, table).items():
            if key in old_names:
                yield Entry(table, key), old_names[key], name


def _with_names_of(old: Rules, new: Rules) -> Rules:
    renamed = new
    for entry, was, now in _kept_entries(old, new):
        if was != now:
            renamed = with_value(renamed, entry.name_path, was)
    return renamed


def _added_and_deleted(old: Rules, new: Rules) -> Iterator[str]:
    for table, title in table_titles().items():
        old_names = names_in(old, table)
        new_names = names_in(new, table)
        for key, name in new_names.items():
            if key not in old_names:
                phrase = _("{table}: added “{name}”", table=title, name=name)
                summary = " · ".join(entry_facts(new, Entry(table, key)))
                yield f"{phrase} ({summary})" if summary else phrase
        for key, name in old_names.items():
            if key not in new_names:
                yield _("{table}: removed “{name}”", table=title, name=name)


def _changed_rows(old: Rules, new: Rules) -> Iterator[str]:
    """Yield a phrase for each setting and number that differs, under its name in the form of house rules."""
    for label, row in (_labelled_rows(new) | _labelled_rows(old)).values():
        was = value_at(old, row.path)
        now = value_at(new, row.path)
        if was is None or now is None or was == now:
            continue
        if row.path[0] != "operations" or not _has_another_effect(old, new, row.path[1]):
            yield f"{label}: {_row_value(row, was, old)} → {_row_value(row, now, new)}"


def _labelled_rows(rules: Rules) -> dict[RulePath, tuple[str, RuleRow]]:
    """Return the rows by path. A setting's own label says enough, and any other needs its heading."""
    rows = {}
    heading = ""
    for group in rule_groups(rules):
        heading = group.heading or heading
        for row in group.rows:
            label = row.label if row.path[0] == "settings" else f"{heading} / {row.label}"
            rows[row.path] = label, row
    return rows


def _row_value(row: RuleRow, value: Any, rules: Rules) -> str:
    if row.is_amount:
        return RuleNames(rules).goods(value)
    return row.choices[value] if row.choices else str(value)


def _changed_kinds(old: Rules, new: Rules) -> Iterator[str]:
    for key, kind in new.kinds.items():
        if key not in old.kinds or kind == old.kinds[key]:
            continue
        heading = capitalised(str(kind.name))
        old_values = trait_values(old, key)
        for label, value in trait_values(new, key).items():
            if value != old_values[label]:
                yield f"{heading} / {label}: {old_values[label]} → {value}"
        if kind.token != old.kinds[key].token:
            yield _("{kind}: a new token on the map", kind=heading)


def _has_another_effect(old: Rules, new: Rules, key: str) -> bool:
    return shorthand_of(old.operations[key]).effect != shorthand_of(new.operations[key]).effect


def _changed_technologies(old: Rules, new: Rules) -> Iterator[str]:
    for key in filter(old.researchable.__contains__, new.researchable):
        name = capitalised(str(old.name_of_technology(key)))
        if set(old.prerequisites.get(key, ())) != set(new.prerequisites.get(key, ())):
            yield f"{name} / {_('Needs first')}: {_needed(old, key)} → {_needed(new, key)}"
        if key in old.operations and key in new.operations and _has_another_effect(old, new, key):
            _target, effect = describe_operation(new.operations[key])
            yield f"{name} / {_('Effect')}: {effect.removesuffix('.')}"


def _needed(rules: Rules, key: str) -> str:
    return comma_list(map(rules.name_of_technology, rules.prerequisites.get(key, ()))) or "—"


def _renamed(old: Rules, new: Rules) -> Iterator[str]:
    for entry, was, now in _kept_entries(old, new):
        expected = was
        if entry.table == "operations":
            # The game's own name for an operation follows its strength, which has been told already.
            unrenamed = replace(new.operations[entry.key], name=was)
            expected = with_true_name(entry.key, old.operations[entry.key], unrenamed).name
        if str(now) not in (str(was), str(expected)):
            yield _("“{former}” is now called “{name}”", former=was, name=now)
