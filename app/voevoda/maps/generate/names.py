"""Made-up names for a generated map, each in both languages."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from random import Random

from voevoda.base.language import Name


def _pairs(text: str) -> list[list[str]]:
    return [pair.split("/") for pair in text.split()]


_ROOTS = _pairs("""
    Oak/Дуб Elm/Вяз Maple/Клён Birch/Берёз Pine/Сосн Cedar/Кедр Reed/Камыш Flax/Льн Raven/Ворон Hawk/Сокол
    Eagle/Орл Wolf/Волк Beaver/Бобр Badger/Барсук Sable/Собол Bull/Бык Ram/Баран Swift/Стриж Rook/Грач Thrush/Дрозд
    Thunder/Гром Frost/Мороз Mist/Туман Wind/Ветр Snow/Снег Sand/Песк Hill/Холм Stone/Кремн Salt/Сол Honey/Мёд
    Wheat/Колос Oat/Овс Mill/Жерн Smith/Ковал Shield/Щит Spear/Копь Bell/Звон Bridge/Мост Moss/Мох Thorn/Терн
""")
# The Russian ending, and its gender: masculine, feminine or neuter.
_ENDINGS = _pairs("""
    ford/ов/0 field/овка/1 dale/ово/2 wick/овец/0 bury/овск/0 ham/овица/1 holm/овище/2 stead/овое/2
""")
_QUALIFIERS = _pairs("""
    Old/Старый/Старая/Старое New/Новый/Новая/Новое Upper/Верхний/Верхняя/Верхнее Lower/Нижний/Нижняя/Нижнее
    Great/Большой/Большая/Большое Little/Малый/Малая/Малое Far/Дальний/Дальняя/Дальнее Red/Красный/Красная/Красное
""")
_QUALITIES = _pairs("""
    Grey/Сер White/Бел Black/Чёрн Green/Зелён Cold/Холодн Warm/Тёпл Stormy/Бурн Misty/Туманн Pearl/Жемчужн
    Silver/Серебрян Sleepy/Сонн Bright/Светл Dark/Тёмн Salt/Солён Copper/Медн Starry/Звёздн Moon/Лунн Free/Вольн
    Eagle/Орлин Whale/Китов Iron/Железн Hidden/Тайн Windy/Ветрен Amber/Янтарн
""")
_WATERS = _pairs("Sea/море/ое Bay/залив/ый Reach/плёс/ый Deep/пучина/ая")
_LANDS = _pairs("March/марка/ая Land/земля/ая Weald/край/ый Vale/долина/ая")


def _shuffled(dice: Random, *rounds: Sequence[Name]) -> Iterator[Name]:
    """Plain names before long ones, and when all are used, with numbers."""
    names = [name for some in rounds for name in dice.sample(some, len(some))]
    yield from names
    for number in count(2):
        yield from (Name(f"{name.en} {number}", f"{name.ru} {number}") for name in names)


def _town(root: str, ending: str) -> str:
    soft = root.endswith(("ш", "ж", "ч", "ь", "обол", "вал", "емн"))
    return root.replace("ё", "е") + ("е" + ending[1:] if soft else ending)


def county_names(dice: Random) -> Iterator[Name]:
    """Each round uses every root once, since names that begin alike are easily taken for each other."""
    endings = [dice.sample(_ENDINGS, len(_ENDINGS)) for _root in _ROOTS]
    rounds = [
        [(Name(root[0] + end[0], _town(root[1], end[1])), int(end[2])) for root, end in zip(_ROOTS, some, strict=True)]
        for some in zip(*endings, strict=True)
    ]
    towns = [town for some in rounds for town in some]
    longer = [
        Name(f"{words[0]} {name.en}", f"{words[1 + gender]} {name.ru}")
        for words, (name, gender) in product(_QUALIFIERS, towns)
    ]
    return _shuffled(dice, *([name for name, _gender in some] for some in rounds), longer)


def _described(dice: Random, nouns: list[list[str]]) -> Iterator[Name]:
    def name(quality: list[str], noun: list[str]) -> Name:
        return Name(f"{quality[0]} {noun[0]}", f"{quality[1]}{noun[2]} {noun[1]}")

    # Each round uses every quality once.
    rounds = [[name(one, nouns[(n + turn) % len(nouns)]) for n, one in enumerate(_QUALITIES)] for turn in range(4)]
    return _shuffled(dice, *rounds)


def sea_names(dice: Random) -> Iterator[Name]:
    return _described(dice, _WATERS)


def province_names(dice: Random) -> Iterator[Name]:
    return _described(dice, _LANDS)
