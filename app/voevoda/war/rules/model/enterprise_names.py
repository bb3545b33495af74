"""Names an enterprise that nobody has named."""

from collections.abc import Sequence

from voevoda.base.language import LANGUAGES, Name, _, using_language
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.kinds import EnterpriseKind
from voevoda.war.rules.model.rules import Rules


def default_enterprise_name(rules: Rules, kind: EnterpriseKind, taken: Sequence[Enterprise]) -> Name:
    """Return a name for a new enterprise, in both languages, that is unlike those of the county's others."""
    words = {}
    for language in LANGUAGES:
        with using_language(language):
            word = _("market") if kind == "other" else str(rules.enterprises[kind])
            words[language] = word[:1].upper() + word[1:]
    taken_spellings = {spelling for enterprise in taken for spelling in enterprise.name.spellings}
    name = Name(**words)
    number = 1
    while not taken_spellings.isdisjoint(name.spellings):
        number += 1
        name = Name(**{language: f"{word} {number}" for language, word in words.items()})
    return name
