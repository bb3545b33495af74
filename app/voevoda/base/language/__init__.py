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
from voevoda.base.language.direction import LEFT_TO_RIGHT_MARK, embedded, tidy_unicode, without_direction_controls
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
    "LEFT_TO_RIGHT_MARK",
    "Name",
    "_",
    "current_language",
    "embedded",
    "fold_by_key",
    "fold_by_look",
    "nearest_spellings",
    "ngettext",
    "russian_key",
    "set_language",
    "swap_layout_punctuation",
    "system_language",
    "tidy_unicode",
    "using_language",
    "without_direction_controls",
    "words_of",
]
