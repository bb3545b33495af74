"""The limit on a name, and names for the states and cities that nobody has named."""

from collections.abc import Container

from voevoda.base.language import Name

LONGEST_MESSAGE = 1000  # characters of a letter to a state, or of the master's announcement
LONGEST_NAME = 40  # characters, of a name that a player gives


def _in_both_languages(text: str) -> list[tuple[str, str]]:
    """Read pairs that are written as English:Russian, with spaces between them."""
    pairs = (pair.split(":") for pair in text.split())
    return [(english, russian) for english, russian in pairs]


_ROOTS = _in_both_languages(
    "Bel:Бел Vel:Вел Gor:Гор Dub:Дуб Zar:Зар Kam:Кам Kras:Крас Lad:Лад Mir:Мир Nov:Нов Oles:Олес Rad:Рад Svet:Свет "
    "Star:Стар Tur:Тур Yar:Яр Bor:Бор Vol:Воль Grem:Грем Len:Лен Med:Мед Ozer:Озер Ros:Рос Sol:Соль Tver:Твер Ust:Усть"
)
_ENDINGS = _in_both_languages("grad:град ov:ов in:ин sk:ск ets:ец ovo:ово ich:ич mor:мор dol:дол ava:ава")
_CITY_NAMES = len(_ROOTS) * len(_ENDINGS)
_SHARES = 13  # into which the cities' names are dealt; it must divide their count
_STATES = _in_both_languages(
    "Ardania:Ардания Borea:Борея Velmar:Вельмар Galitia:Галития Dorvan:Дорван Esteria:Эстерия Zemlin:Землин "
    "Istrel:Истрель Kalvia:Кальвия Lorten:Лортен Marvia:Марвия Norgard:Норгард Orsania:Орсания Pelagia:Пелагия "
    "Rovena:Ровена Sarmia:Сармия Tavria:Таврия Ulmark:Ульмарк Ferania:Ферания Yantar:Янтарь"
)


def city_name(lot: int, state_number: int, taken: Container[Name]) -> Name:
    """Return a name that is not taken, or the last name of all if every one is.

    Each state begins with a share of the names that is its own, since it may not know which are in use elsewhere.
    """
    first = state_number + _SHARES * lot
    own_share = range(first, first + _CITY_NAMES, _SHARES)
    for number in (*own_share, *range(_CITY_NAMES)):
        name = _numbered_city_name(number % _CITY_NAMES)
        if name not in taken:
            break
    return name


def _numbered_city_name(number: int) -> Name:
    root, ending = divmod(number, len(_ENDINGS))
    english_root, russian_root = _ROOTS[root]
    english_ending, russian_ending = _ENDINGS[ending]
    return Name(english_root + english_ending, russian_root + russian_ending)


def state_name(number: int) -> Name:
    """Return the name of the state with this number. When the names run out they come again, as in "Borea-2"."""
    repeats, place = divmod(number - 1, len(_STATES))
    suffix = f"-{repeats + 1}" if repeats else ""
    english, russian = _STATES[place]
    return Name(english + suffix, russian + suffix)


def one_line(text: str) -> str:
    """Return text with single spaces in place of its line ends and of all else that cannot be printed."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(printable.split())
