"""Each day is a process of its own. The first is killed, and before the third the file is damaged."""

import json
import os
import signal
import sys
import traceback
from pathlib import Path

from PySide6.QtWidgets import QApplication
from shapely.geometry import mapping

from tests.rehearsal.newcomer import Newcomer, players_cards
from voevoda.base.paths import bundled_path
from voevoda.maps.formats.map_file import read_editable_map
from voevoda.war.rules.model.steps import Battle

# Places in the list of factions.
BESIEGER = 0
DEFENDER = 1


def write_foreign_map(path):
    """Write the demo's coast as a GIS would export it: land alone, with names and regions."""
    plan = read_editable_map(bundled_path("maps", "amber-sea.geojson"))
    features = [
        {
            "type": "Feature",
            "geometry": mapping(plan.mesh.shapes[code]),
            "properties": {"name": sector.name.ru, "province": plan.provinces[sector.province].name.ru},
        }
        for code, sector in plan.sectors.items()
        if not sector.sea
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}), encoding="utf-8")


def faction(master, number):
    """Return the faction that began in the province with this number."""
    return master.campaign.game_at(1).state.counties[capital(master, number)].holder


def capital(master, number):
    return list(master.campaign.game_at(1).board.provinces.values())[number].capital


def cards(master):
    game = master.campaign.game
    return players_cards(game, faction(master, BESIEGER), capital(master, BESIEGER), capital(master, DEFENDER))


def set_up(master):
    write_foreign_map(master.folder / "берег.geojson")
    master.sees("Новая кампания", "first-screen")
    master.push("Новая кампания")
    master.push("Импорт")
    master.names_file("берег.geojson")
    master.push("Выбрать файл")
    master.wait_for_preview()
    master.fill_in(master.screen.import_form.seas, "8")
    master.wait_for_preview()
    master.sees("8 морских секторов", "import")
    master.push("Начать кампанию")
    master.screen.answers.secret = "the same places every time"
    master.fill_in(master.screen.title, "Летняя война")
    seats = master.screen.seats
    while seats.count() > 6:
        master.click(seats.viewport(), seats.visualItemRect(seats.item(3)).center())
        master.push("Удалить")
    master.sees("Фракции", "factions")
    master.push("Далее")
    master.fill_in(master.screen.kit.boxes["resources", "coins"], "30")
    master.fill_in(master.screen.kit.boxes["enterprises", "armoury"], "1")
    master.fill_in(master.screen.kit.boxes["enterprises", "barracks"], "5")
    master.sees("Казна", "kit")
    master.push("Далее")
    master.names_file("война")
    master.push("Создать кампанию")
    master.sees("Летняя война · ход 1", "turn-1")
    assert len(master.campaign.game.state.factions) == 6
    master.print_papers("opening")


def buy(master, number, key):
    before = len(master.campaign.game.state.units)
    master.press("Ctrl+2", str(number + 1), key)
    master.sees("Казна", f"purchase-{key}")
    master.press("Return")
    assert len(master.campaign.game.state.units) == before + 1, master.text()


def make_treaty(master):
    master.press("Ctrl+6")
    master.open_tab("Договоры")
    grid = master.screen.workspace.treaties.grid
    master.click(grid.viewport(), grid.visualItemRect(grid.item(3, 4)).center())
    master.press("Return")
    master.sees("Ход 2:", "treaty")


def loose_dragon(master):
    master.press("Ctrl+6")
    master.open_tab("Дикие")
    master.push("Дракон")
    counties = master.campaign.game.state.counties
    master.click_sector(next(code for code, county in counties.items() if not county.holder))
    master.follow("громить ближайшее")
    master.sees("Дракон", "dragon")


def watch_siege(master):
    """Look at the storm of the capital, and return whether there is one in this turn."""
    battles = [step for step in master.campaign.preview().steps if isinstance(step, Battle)]
    places = [battle.place for battle in battles]
    besieged = (capital(master, DEFENDER),)
    if besieged not in places:
        return False
    steps_to_the_battle = ["B"] * (places.index(besieged) + 1)
    master.press("Ctrl+4", "Home", *steps_to_the_battle)
    master.sees("крепление", "siege")
    return True


def first_day(master):
    set_up(master)
    buy(master, BESIEGER, "E")
    buy(master, 2, "A")
    stormed = False
    for turn in (1, 2, 3, 4, 5):
        if turn == 2:
            make_treaty(master)
        if turn == 3:
            loose_dragon(master)
        master.type_cards(cards(master))
        master.sees("Записано", picture="turn-3-desk" if turn == 3 else "")
        if not stormed:
            stormed = watch_siege(master)
        master.commit_and_print()
    assert stormed
    first_seven = list(cards(master).items())[:7]
    master.type_cards(dict(first_seven))
    master.type("ф1")
    master.report()
    os.kill(os.getpid(), signal.SIGKILL)


def make_ruling(master):
    county = capital(master, 5)
    master.press("Ctrl+4")
    master.click_sector(county)
    master.press("R")
    master.choose(master.resolver.form.fields[0][0], str(master.campaign.game.state.factions[faction(master, 4)].name))
    master.type("\tпроиграно в поединке")
    master.sees(county, "ruling")
    master.press("Return")
    assert master.campaign.preview().state.counties[county].holder == faction(master, 4)


def correct_last_turn(master):
    """Correct a unit's card, which said to wait and was typed as a move."""
    before = master.campaign.game_at(6).state.units
    after = master.campaign.game_at(7).state.units
    peaceful = faction(master, 2)  # its units stay near home, so one that waits instead comes to no harm
    mover = next(code for code, unit in after.items() if unit.faction == peaceful and unit.at != before[code].at)
    master.press("Ctrl+4")
    master.choose(master.resolver.turns, "Ход 6")
    master.open_tab("История")
    master.follow("Исправить в нём")
    master.type(f"{mover}: ожидание\n")
    master.sees(mover, "correction")
    master.push("Принять исправление")
    master.type("карточку прочли неверно\n")
    assert master.campaign.game.state.units[mover].at == before[mover].at
    assert "ИСПРАВЛЕН" in " ".join(master.print_papers("turn-6-corrected"))
    master.sees("Печать:", "corrected-papers")


def second_day(master):
    master.press("Return")
    master.sees("ход 6 · введено 8 карточек", "after-the-kill")  # one is the dragon's
    master.type_cards({unit: boxes for unit, boxes in cards(master).items() if unit not in master.campaign.draft.cards})
    make_ruling(master)
    master.commit_and_print()
    correct_last_turn(master)
    master.type_cards(cards(master))
    master.commit_and_print()


def third_day(master):
    master.follow("война")
    master.sees("повреждён", "damaged")
    master.names_file("война-2")
    master.follow("Восстановить последнюю целую копию")
    master.sees("ход 8", "restored")
    master.type_cards(cards(master))
    master.commit_and_print()
    master.press("Ctrl+7")
    master.sees("Ход 8", "journal")
    master.open_tab("Графики")
    master.sees("После хода 8", "standings")


DAYS = {"first_day": first_day, "second_day": second_day, "third_day": third_day}


def fail(*error):
    """End the process at any error, even one in a slot, which Qt would pass over."""
    traceback.print_exception(*error)
    os._exit(1)


if __name__ == "__main__":
    application = QApplication([])
    sys.excepthook = fail
    newcomer = Newcomer(Path(sys.argv[2]))
    DAYS[sys.argv[1]](newcomer)
    newcomer.report()
    newcomer.close()
