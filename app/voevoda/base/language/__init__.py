"""Russian and English: translation, names in both, and what makes two spellings the same."""

from voevoda.base.language.catalogue import (
    LANGUAGES,
    Name,
    _,
    current_language,
    ngettext,
    set_language,
    system_language,
    using_language,
)
from voevoda.base.language.folding import (
    fold_by_key,
    fold_by_look,
    nearest_spellings,
    russian_key,
    swap_layout_punctuation,
    words_of,
)

__all__ = [
    "LANGUAGES",
    "Name",
    "_",
    "current_language",
    "fold_by_key",
    "fold_by_look",
    "nearest_spellings",
    "ngettext",
    "russian_key",
    "set_language",
    "swap_layout_punctuation",
    "system_language",
    "using_language",
    "words_of",
]
