"""Finds the operation or the technology that a scenario names, by its key or by any of its names."""

from collections.abc import Mapping

from voevoda.base.checked_fields import Field
from voevoda.base.language import fold_by_look
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.kinds import STANDARD_TECHNOLOGIES
from voevoda.war.rules.model.operation_names import other_names
from voevoda.war.rules.model.rules import Rules


def operation_key(text: str, operations: Mapping[str, Ability]) -> str | None:
    """Return the key of the operation that a text names. A key comes before a name, and a name before other names."""
    if text in operations:
        return text
    spellings = [(key, key) for key in operations]
    spellings += [(name, key) for key, card in operations.items() for name in card.name.spellings]
    spellings += [(name, key) for key, card in operations.items() for name in other_names(key, card)]
    folded = fold_by_look(text)
    return next((key for spelling, key in spellings if fold_by_look(spelling) == folded), None)


def read_operation_key(field: Field, operations: Mapping[str, Ability]) -> str:
    """Read the key or the name of an operation, and return the key. Problems go to the field."""
    return operation_key(field.text(), operations) or field.choice(operations, "attack")


def technology_key(text: str, rules: Rules) -> str:
    """Return the key of the technology that a text names. One that the master has made up is its own key."""
    if text in rules.operations or text in rules.technology_names:
        return text
    for key, name in (*rules.technology_names.items(), *STANDARD_TECHNOLOGIES.items()):
        if fold_by_look(text) in map(fold_by_look, name.spellings):
            return key
    return operation_key(text, rules.operations) or text
