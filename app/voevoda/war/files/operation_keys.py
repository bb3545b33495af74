"""Finds the operation or the technology that a scenario names, by its key or by any of its names."""

from collections.abc import Mapping

from voevoda.base.checked_fields import Field
from voevoda.base.language import LANGUAGES, _, fold_by_look, using_language
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.operation_names import other_names
from voevoda.war.rules.model.rules import RECONNAISSANCE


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


def technology_key(text: str, operations: Mapping[str, Ability]) -> str:
    """Return the key of the technology that a text names. One that the master has made up is its own key."""
    for language in LANGUAGES:
        with using_language(language):
            if text not in operations and fold_by_look(text) == fold_by_look(_("reconnaissance")):
                return RECONNAISSANCE
    return operation_key(text, operations) or text
