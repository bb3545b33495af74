"""Puts a steward's orders into the language in use, so that they read like a player's."""

import re
from collections import Counter

from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.rules.orders.words import KEYWORDS, VERBS, WORD_LISTS
from voevoda.realm.text.names import way_name

# A word that may have a count before it, as "3NE" has. Codes and cells do not match.
_COUNTED_WORD = re.compile(r"(?P<count>\d*)(?P<word>\D+)")


def translate_steward_orders(orders: str, rules: Rules) -> str:
    """Return a steward's orders in the language in use.

    A steward writes words in English capitals, and definitions by their keys. It gives no names, so every word
    can be looked up.
    """
    translations = _translations(rules)
    lines = []
    for line in orders.split("\n"):
        if words := line.split():
            verb = str(VERBS[words[0].lower()].word)
            arguments = [_translate(word, translations) for word in words[1:]]
            lines.append(" ".join([verb, *arguments]))
    return "\n".join(lines)


def _translations(rules: Rules) -> dict[str, str]:
    """Return how a player writes each word that a steward may write."""
    translations: dict[str, str] = {}
    for word_list in (KEYWORDS, *WORD_LISTS.values()):
        translations |= {name.en: str(name) for name in word_list.values()}
    translations |= {key: str(name).lower() for key, name in WORD_LISTS["stock"].items()}
    translations |= {key.upper(): way_name(key) for key in WORD_LISTS["way"]}
    definitions = [*rules.technologies.items(), *rules.definitions()]
    uses = Counter(key for key, _definition in definitions)
    # A key that two catalogues share stays as it is.
    translations |= {key: str(definition.name) for key, definition in definitions if uses[key] == 1}
    return translations


def _translate(text: str, translations: dict[str, str]) -> str:
    if match := _COUNTED_WORD.fullmatch(text):
        return match["count"] + translations.get(match["word"], match["word"])
    return text
