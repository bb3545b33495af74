"""Makes a new faction's id from its name, so that its files are called by something that its players know."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from msgspec.structs import replace

from voevoda.base.factions import Faction
from voevoda.base.language import Name, fold_by_look, words_of

_LONGEST_STEM = 30  # an id may have 40 characters, and a number may follow the stem
_LATIN_FOR_CYRILLIC = str.maketrans(
    dict(zip("абвгдеёзийклмнопрстуфыэіґ", "abvgdeeziyklmnoprstufyeig", strict=True))
    | {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "yu", "я": "ya"}
    | {"ъ": "", "ь": "", "є": "ye", "ї": "yi", "ў": "w", "'": "", "’": ""}
)


def with_id_from_name(faction: Faction, others: Iterable[Faction], taken_ids: Iterable[str] = ()) -> Faction:
    """Return a new faction with an id that is made from its name.

    The id looks like no taken id. Nor does it look like another faction's id or name, since a card may use either.
    """
    spellings = [spelling for other in others for spelling in (other.id, *other.name.spellings)]
    taken = {_look_of(spelling) for spelling in (*spellings, *taken_ids)}
    stem = _stem_of(faction.name)
    candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return replace(faction, id=next(key for key in candidates if _look_of(key) not in taken))


def _look_of(spelling: str) -> tuple[str, ...]:
    return tuple(map(fold_by_look, words_of(spelling)))


def _stem_of(name: Name) -> str:
    """Return a name's first words in plain Latin letters. A name in another script keeps its own letters."""
    text = (name.en or name.ru).lower().translate(_LATIN_FOR_CYRILLIC)
    without_accents = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    stem = "-".join(re.findall(r"[^\W_]+", without_accents.lower()))
    if len(stem) > _LONGEST_STEM:
        stem = stem[: _LONGEST_STEM + 1].rpartition("-")[0] or stem[:_LONGEST_STEM]
    return stem or "faction"
