"""Recognises a Russian name in any of its cases, such as «Ферму» for «Ферма» and «копий» for «Копьё»."""

import re
from collections.abc import Sequence

_ENDINGS = (
    "а", "я", "у", "ю", "ы", "и", "е", "о", "ь", "й", "ом", "ем", "ой", "ей", "ою", "ею", "ью", "ов", "ев", "ий", "ам",
    "ям", "ах", "ях", "ами", "ями", "ый", "ая", "яя", "ое", "ее", "ые", "ие", "ую", "юю", "ым", "им", "ых", "их", "ого",
    "его", "ому", "ему", "ыми", "ими",
)  # fmt: skip
_SHORTEST_STEM = 2
_RUSSIAN_WORD = re.compile(r"[а-я]+")
# The vowel that stands before a word's last consonant only when there is no ending: «рынок», «пушек», «камень».
_FLEETING_VOWEL = re.compile(r"(?<=[а-я]{2})[ое](?=[^аеиоуыэюяь]ь?$)")


def is_form_of(words: Sequence[str], name: str) -> bool:
    """Return whether these words are those of a Russian name, each in some case and number."""
    name_words = name.split()
    if len(words) != len(name_words):
        return False
    return all(_stems(word) & _stems(name_word) for word, name_word in zip(words, name_words, strict=True))


def _stems(text: str) -> set[str]:
    """Return all that a word's stem could be. A word that is not Russian has none."""
    word = text.lower().replace("ё", "е").rstrip(".")
    if not _RUSSIAN_WORD.fullmatch(word):
        return set()
    stems = {word.removesuffix(ending) for ending in _ENDINGS} | {word, _FLEETING_VOWEL.sub("", word)}
    return {stem.removesuffix("ь") for stem in stems if len(stem) >= _SHORTEST_STEM}
