"""Russian and English: translation, names in both, and what makes two spellings the same."""

from voevoda.base.language.catalogue import (
    LANGUAGES,
    Name,
    _,
    current_language,
    ngettext,
    set_language,
    speaking,
    system_language,
)
from voevoda.base.language.folding import by_key, by_look, nearest, other_layout, russian_key, words_of

__all__ = [
    "LANGUAGES",
    "Name",
    "_",
    "by_key",
    "by_look",
    "current_language",
    "nearest",
    "ngettext",
    "other_layout",
    "russian_key",
    "set_language",
    "speaking",
    "system_language",
    "words_of",
]
