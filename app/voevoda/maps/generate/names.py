"""Made-up names for a generated map, each in both languages."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from random import Random
from typing import NamedTuple

from voevoda.base.language import Name

# Russian genders. They index the forms of an adjective.
_MASCULINE, _FEMININE, _NEUTER = range(3)


class _Ending(NamedTuple):
    """The end of a town's name."""

    en: str
    ru: str
    gender: int


class _Qualifier(NamedTuple):
    """An adjective that goes before a town's name."""

    en: str
    ru_by_gender: tuple[str, str, str]


class _Noun(NamedTuple):
    """A kind of water or of land."""

    en: str
    ru: str
    adjective_ending: str  # that agrees with it in Russian


class _Town(NamedTuple):
    name: Name
    gender: int


def _read_stems(text: str) -> list[Name]:
    """Return the words of a text in which each is written as "English/Russian"."""
    return [Name(*pair.split("/")) for pair in text.split()]


_ROOTS = _read_stems("""
    Oak/Дуб Elm/Вяз Maple/Клён Birch/Берёз Pine/Сосн Cedar/Кедр Reed/Камыш Flax/Льн Raven/Ворон Hawk/Сокол
    Eagle/Орл Wolf/Волк Beaver/Бобр Badger/Барсук Sable/Собол Bull/Бык Ram/Баран Swift/Стриж Rook/Грач Thrush/Дрозд
    Thunder/Гром Frost/Мороз Mist/Туман Wind/Ветр Snow/Снег Sand/Песк Hill/Холм Stone/Кремн Salt/Сол Honey/Мёд
    Wheat/Колос Oat/Овс Mill/Жерн Smith/Ковал Shield/Щит Spear/Копь Bell/Звон Bridge/Мост Moss/Мох Thorn/Терн
""")
_ENDINGS = [
    _Ending("ford", "ов", _MASCULINE),
    _Ending("field", "овка", _FEMININE),
    _Ending("dale", "ово", _NEUTER),
    _Ending("wick", "овец", _MASCULINE),
    _Ending("bury", "овск", _MASCULINE),
    _Ending("ham", "овица", _FEMININE),
    _Ending("holm", "овище", _NEUTER),
    _Ending("stead", "овое", _NEUTER),
]
# After a Russian root that ends in one of these, the ending's "о" becomes "е".
_SOFT_ROOT_ENDS = ("ш", "ж", "ч", "ь", "обол", "вал", "емн")
_QUALIFIERS = [
    _Qualifier("Old", ("Старый", "Старая", "Старое")),
    _Qualifier("New", ("Новый", "Новая", "Новое")),
    _Qualifier("Upper", ("Верхний", "Верхняя", "Верхнее")),
    _Qualifier("Lower", ("Нижний", "Нижняя", "Нижнее")),
    _Qualifier("Great", ("Большой", "Большая", "Большое")),
    _Qualifier("Little", ("Малый", "Малая", "Малое")),
    _Qualifier("Far", ("Дальний", "Дальняя", "Дальнее")),
    _Qualifier("Red", ("Красный", "Красная", "Красное")),
]
_ADJECTIVES = _read_stems("""
    Grey/Сер White/Бел Black/Чёрн Green/Зелён Cold/Холодн Warm/Тёпл Stormy/Бурн Misty/Туманн Pearl/Жемчужн
    Silver/Серебрян Sleepy/Сонн Bright/Светл Dark/Тёмн Salt/Солён Copper/Медн Starry/Звёздн Moon/Лунн Free/Вольн
    Eagle/Орлин Whale/Китов Iron/Железн Hidden/Тайн Windy/Ветрен Amber/Янтарн
""")
_WATERS = [
    _Noun("Sea", "море", "ое"),
    _Noun("Bay", "залив", "ый"),
    _Noun("Reach", "плёс", "ый"),
    _Noun("Deep", "пучина", "ая"),
]
_LANDS = [
    _Noun("March", "марка", "ая"),
    _Noun("Land", "земля", "ая"),
    _Noun("Weald", "край", "ый"),
    _Noun("Vale", "долина", "ая"),
]


def county_names(dice: Random) -> Iterator[Name]:
    """Return an endless supply of different names for counties, the plain ones before the long ones.

    Each round uses every root once, since names that begin alike are easily taken for each other.
    """
    endings_by_root = [dice.sample(_ENDINGS, len(_ENDINGS)) for _root in _ROOTS]
    towns: list[_Town] = []
    rounds = []
    for endings in zip(*endings_by_root, strict=True):
        round_of_towns = [_make_town(root, ending) for root, ending in zip(_ROOTS, endings, strict=True)]
        towns += round_of_towns
        rounds.append([town.name for town in round_of_towns])
    rounds.append([_qualify(town, qualifier) for qualifier, town in product(_QUALIFIERS, towns)])
    return _deal(rounds, dice)


def sea_names(dice: Random) -> Iterator[Name]:
    """Return an endless supply of different names for sea sectors."""
    return _deal(_rounds_with_adjectives(_WATERS), dice)


def province_names(dice: Random) -> Iterator[Name]:
    """Return an endless supply of different names for provinces."""
    return _deal(_rounds_with_adjectives(_LANDS), dice)


def _make_town(root: Name, ending: _Ending) -> _Town:
    russian_ending = "е" + ending.ru[1:] if root.ru.endswith(_SOFT_ROOT_ENDS) else ending.ru
    name = Name(root.en + ending.en, root.ru.replace("ё", "е") + russian_ending)
    return _Town(name, ending.gender)


def _qualify(town: _Town, qualifier: _Qualifier) -> Name:
    return Name(f"{qualifier.en} {town.name.en}", f"{qualifier.ru_by_gender[town.gender]} {town.name.ru}")


def _rounds_with_adjectives(nouns: Sequence[_Noun]) -> list[list[Name]]:
    """Return every adjective with every noun, in rounds that each use every adjective once."""
    rounds = []
    for shift in range(len(nouns)):
        names = []
        for index, adjective in enumerate(_ADJECTIVES):
            noun = nouns[(index + shift) % len(nouns)]
            names.append(Name(f"{adjective.en} {noun.en}", f"{adjective.ru}{noun.adjective_ending} {noun.ru}"))
        rounds.append(names)
    return rounds


def _deal(rounds: Sequence[Sequence[Name]], dice: Random) -> Iterator[Name]:
    """Yield each round's names in a random order and, when all are used, the same again with numbers."""
    shuffled = [name for names in rounds for name in dice.sample(names, len(names))]
    yield from shuffled
    for number in count(2):
        for name in shuffled:
            yield Name(f"{name.en} {number}", f"{name.ru} {number}")
