"""Names for the states and cities that nobody has named."""

from collections.abc import Container

from voevoda.base.language import Name


def _pairs(text: str) -> list[list[str]]:
    return [pair.split(":") for pair in text.split()]


_ROOTS = _pairs(
    "Bel:Бел Vel:Вел Gor:Гор Dub:Дуб Zar:Зар Kam:Кам Kras:Крас Lad:Лад Mir:Мир Nov:Нов Oles:Олес Rad:Рад Svet:Свет "
    "Star:Стар Tur:Тур Yar:Яр Bor:Бор Vol:Воль Grem:Грем Len:Лен Med:Мед Ozer:Озер Ros:Рос Sol:Соль Tver:Твер Ust:Усть"
)
_ENDINGS = _pairs("grad:град ov:ов in:ин sk:ск ets:ец ovo:ово ich:ич mor:мор dol:дол ava:ава")
_SHARES = 13  # it divides the count of names
_STATES = _pairs(
    "Ardania:Ардания Borea:Борея Velmar:Вельмар Galitia:Галития Dorvan:Дорван Esteria:Эстерия Zemlin:Землин "
    "Istrel:Истрель Kalvia:Кальвия Lorten:Лортен Marvia:Марвия Norgard:Норгард Orsania:Орсания Pelagia:Пелагия "
    "Rovena:Ровена Sarmia:Сармия Tavria:Таврия Ulmark:Ульмарк Ferania:Ферания Yantar:Янтарь"
)


def city_name(lot: int, state: int, taken: Container[Name]) -> Name:
    """Each state begins with a share of the names that is its own, since it may not know which are in use elsewhere."""
    count = len(_ROOTS) * len(_ENDINGS)
    for number in (*range(state + _SHARES * lot, state + _SHARES * lot + count, _SHARES), *range(count)):
        root, ending = _ROOTS[number % count // len(_ENDINGS)], _ENDINGS[number % len(_ENDINGS)]
        if (name := Name(root[0] + ending[0], root[1] + ending[1])) not in taken:
            break
    return name


def state_name(number: int) -> Name:
    again, place = divmod(number - 1, len(_STATES))
    return Name(*(text + f"-{again + 1}" * bool(again) for text in _STATES[place]))
