"""The game's factions, and the lists of people and of units that the master pastes from a spreadsheet."""

from itertools import cycle

FACTIONS = (
    "Янтарный союз",
    "Вольные города",
    "Орден Зари",
    "Северный предел",
    "Речная лига",
    "Степная орда",
    "Гильдия",
)
CAVALRY = "конница"
MILITIA = "ополчение"

_CHARACTERS = """
    Аглая Борислав Всеволод Гордей Добрыня Евпатий Ждан Забава Изяслав Кузьма Любава Мстислав Некрас Олеся Пересвет
    Рогнеда Садко Тихомир Ульяна Фрол Харитон Цветана Чеслав Шемяка Щедра Эльга Юрята Ярополк Анисим Бажена
    Василиса Глеб Дарина Ермак Злата Кондрат Лукерья Микула Онфим Путята
"""
_TITLES = ("из Заречья", "с Холмов", "из Посада", "с Мельницы", "из Гавани", "с Заставы")
# Each faction has these units, with these strengths.
_HOST = (
    *[("армия", strength) for strength in (3, 2, 2, 1, 1, 1)],
    *[(CAVALRY, strength) for strength in (2, 1)],
    *[(MILITIA, 1)] * 3,
    ("разведчики", ""),
    ("осадное орудие", ""),
    ("блеф", ""),
)


def people_rows():
    """Return a table of 40 people, of whom the first in each faction is its leader."""
    rows = [("Имя", "Фракция", "Глава", "Монеты", "Железо", "Зерно")]
    for number, (name, title, faction) in enumerate(zip(_CHARACTERS.split(), cycle(_TITLES), cycle(FACTIONS))):
        is_leader = number < len(FACTIONS)
        rows.append((f"{name} {title}", faction, "да" if is_leader else "", 30, 4, 24))
    return rows


def unit_rows(game):
    """Return a table of about 100 units with their owners. It has no codes, so the window draws them."""
    rows = [("Фракция", "Род войск", "Сила", "Место", "Хозяин")]
    free_seas = sorted(code for code in game.board.sectors if game.board.is_sea(code))
    for key, faction in game.state.factions.items():
        counties = [code for code, county in game.state.counties.items() if county.holder == key]
        owners = cycle(person.name for person in game.state.people.values() if person.faction == key)
        for (kind, strength), county in zip(_HOST, cycle(counties)):
            rows.append((faction.name, kind, strength, county, next(owners)))
        near_seas = [sea for sea in free_seas if set(game.board.neighbours[sea]) & set(counties)]
        if near_seas:
            free_seas.remove(near_seas[0])
            rows.append((faction.name, "флот", 1, near_seas[0], next(owners)))
    return rows
