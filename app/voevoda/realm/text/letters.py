"""A steward's orders, in the words of the language in use."""

import re
from collections import Counter

from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.rules.orders.words import KEYWORDS, LISTS, VERBS
from voevoda.realm.text.names import way_name


def reworded(orders: str, rules: Rules) -> str:
    """A steward writes words in English capitals, and definitions by their keys. It names nothing."""
    words = {name.en: str(name) for names in (KEYWORDS, *LISTS.values()) for name in names.values()}
    words |= {key: str(name).lower() for key, name in LISTS["stock"].items()}
    words |= {key.upper(): way_name(key) for key in LISTS["way"]}
    definitions = [*rules.technologies.items(), *rules.definitions()]
    counts = Counter(key for key, _one in definitions)  # a key that two catalogues share stays as it is
    words |= {key: str(one.name) for key, one in definitions if counts[key] == 1}
    lines = []
    for verb, *rest in filter(None, map(str.split, orders.split("\n"))):
        parts = (re.sub(r"^(\d*)(\D+)$", lambda found: found[1] + words.get(found[2], found[2]), one) for one in rest)
        lines.append(" ".join([str(VERBS[verb.lower()].word), *parts]))
    return "\n".join(lines)
