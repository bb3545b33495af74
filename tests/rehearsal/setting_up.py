"""The evening before the game: from a painted picture to the opening papers."""

from unittest.mock import patch

from PIL import Image

from tests.maps.draughtsman import Draughtsman
from tests.rehearsal.counts import SETTING_UP
from tests.rehearsal.lists import CAVALRY, FACTIONS, MILITIA, people_rows, unit_rows
from tests.rehearsal.phones import HELPER, close_site_dialog, turn_site_on
from voevoda.war.ui.clock.schedule_dialog import ScheduleDialog
from voevoda.war.ui.world.rules import token_pictures

COUNTIES = 42
MINUTES_IN_A_CYCLE = 90
TRIAL_GAMES = 8
TRIAL_TURNS = 6

# The pins of the seas are in the picture's corners.
_SEAS = {"Студёное море": (40, 40), "Море Бурь": (1560, 40), "Тёплое море": (1560, 1160), "Закатное море": (40, 1160)}
_SECRET = "5e" * 16  # codes and places are drawn from it, so a fixed one lets a run be repeated


def set_up(master):
    parts = {
        "map": import_picture,
        "factions": start_campaign,
        "rules": enter_own_rules,
        "lists": paste_lists,
        "trial": run_trial,
        "clock": set_schedule,
        "site": open_site,
        "printing": print_opening_papers,
    }
    for part, do in parts.items():
        with master.working_at(part, SETTING_UP):
            do(master)


def import_picture(master):
    draughtsman = Draughtsman(COUNTIES, seed=2)
    picture = master.folder.laptop / "карта.jpg"
    Image.fromarray(draughtsman.painted()).save(picture)
    master.sees("Новая кампания", "first-screen")
    master.push("Новая кампания")
    master.take_screenshot("new-campaign")
    master.push("Импорт")
    master.names_file(picture)
    master.push("Выбрать файл")
    master.wait_for_work()
    master.take_screenshot("picture")
    for code in draughtsman.codes:
        master.tap(draughtsman.middle_of(code))
        master.type(draughtsman.name_of(code))
    master.push("Метка моря")
    for name, point in _SEAS.items():
        master.tap(point)
        master.type(name)
    master.choose(master.screen.import_form.province_field, "по цвету")
    master.wait_for_work()
    master.sees(f"{COUNTIES} графства", "picture-pinned")


def start_campaign(master):
    master.push("Начать кампанию")
    screen = master.screen
    screen.answers.secret = _SECRET
    master.retype(screen.title, "Летняя война")
    for seat, name in zip(list(screen.answers.seats), FACTIONS, strict=True):
        master.click_row(screen.seats, str(seat.faction.name))
        master.retype(screen.look.name, name)
    master.sees(FACTIONS[-1], "factions")

    master.push("Далее")
    for (group, _key), box in screen.kit.boxes.items():
        if group == "units" and box.value():  # they will come from the master's own list
            master.retype(box, "0")
    master.retype(screen.kit.boxes["enterprises", "barracks"], "4")
    master.sees("Казна", "kit")

    master.push("Далее")
    master.retype(screen.rules.fields["settings", "units_per_barracks"], "6")
    master.retype(screen.rules.fields["settings", "raises_a_turn"], "0")
    master.choose(screen.rules.fields["settings", "purses"], "да")
    master.take_screenshot("house-rules")
    master.names_file(master.folder.campaign)
    with patch("secrets.token_hex", return_value=_SECRET):
        master.push("Создать кампанию")
    master.sees("Летняя война · ход 1", "turn-1")
    assert len(master.campaign.game.board.counties) == COUNTIES


def _add_to_rules(master, table, name, model=""):
    """Add an entry on the open page of the rules, and return its key."""
    tab = master.screen.world.house_rules
    entries = tab.pages[table].entries
    if model:
        master.choose(entries.model, model)
    master.click(entries.name)
    master.type(name + "\n")
    return list(getattr(tab.draft.rules, table))[-1]


def _choose_token(master, tokens, key):
    item = tokens.item(token_pictures._TOKENS.index(key))
    master.click(tokens.viewport(), tokens.visualItemRect(item).center())


def enter_own_rules(master):
    master.press("Ctrl+6")
    master.open_tab("Правила")
    tab = master.screen.world.house_rules
    master.push("Ресурсы")
    iron = _add_to_rules(master, "resources", "железо")
    master.take_screenshot("own-resource")
    master.push("Ресурсы")
    grain = _add_to_rules(master, "resources", "зерно")

    master.push("Рода войск")
    cavalry = _add_to_rules(master, "kinds", CAVALRY, model="армия")
    fields = tab.pages["kinds"].editor.form.fields
    master.retype(fields["prices", cavalry].boxes[iron], "2")
    master.retype(fields["upkeep", cavalry].boxes[grain], "1")
    master.retype(fields["kinds", cavalry, "actions"].box, "3")
    _choose_token(master, fields["kinds", cavalry, "token"].list, "horse")
    master.take_screenshot("own-kind")

    master.push("Рода войск")
    militia = _add_to_rules(master, "kinds", MILITIA, model="армия")
    fields = tab.pages["kinds"].editor.form.fields
    master.retype(fields["prices", militia].boxes["coins"], "3")
    master.retype(fields["kinds", militia, "actions"].box, "1")
    _choose_token(master, fields["kinds", militia, "token"].list, "spear")
    master.push("Применить")

    rules = master.campaign.game.rules
    assert rules.prices[cavalry] == {"coins": 6, iron: 2}
    assert rules.upkeep_of(cavalry) == {grain: 1}
    assert rules.kinds[cavalry].actions == 3
    assert rules.kinds[cavalry].token == "horse"
    assert rules.kinds[militia].actions == 1


def _paste_table(master, title, rows):
    rosters = master.screen.world.rosters
    master.choose(rosters.roster_box, title)
    master.click(rosters.table.viewport())
    master.paste(rows)


def paste_lists(master):
    master.open_tab("Таблицы")
    _paste_table(master, "Персонажи", people_rows())
    master.take_screenshot("people")
    assert len(master.campaign.game.state.people) == 40, master.text()
    units = unit_rows(master.campaign.game)
    _paste_table(master, "Отряды", units)
    master.take_screenshot("units")
    assert len(master.campaign.game.state.units) == len(units[1:]), master.text()
    master.press("Ctrl+1")
    master.take_screenshot("opening-map")


def run_trial(master):
    master.use_menu("Обкатка…")
    terms = master.screen.terms
    runner = master.screen.runner
    master.retype(terms.games, str(TRIAL_GAMES))
    master.retype(terms.turns, str(TRIAL_TURNS))
    master.take_screenshot("trial-terms")
    master.press("Ctrl+Return")
    master.wait_for_work()
    master.take_screenshot("trial-report")
    assert runner.plan.latest.trial.terms.games == TRIAL_GAMES
    master.push("Закрыть")


def set_schedule(master):
    master.use_menu("Часы и сроки…")
    dialog = master.screen.findChild(ScheduleDialog)
    master.turn_to(dialog)
    master.type(str(MINUTES_IN_A_CYCLE))
    master.take_screenshot("schedule", dialog)
    master.press("Return")
    master.turn_to(master.window)
    assert master.campaign.clock.schedule().minutes == MINUTES_IN_A_CYCLE


def open_site(master):
    dialog = turn_site_on(master)
    master.tick(dialog.takes_orders)
    master.tick(dialog.links_on_slips)
    master.click(dialog.helper_name)
    master.type(HELPER + "\n")
    master.take_screenshot("site", dialog)
    close_site_dialog(master)


def print_opening_papers(master):
    """Choose the papers of every cycle and print the first of them, and then what is needed only once."""
    master.press("Ctrl+5")
    kinds = master.screen.printing.kinds
    for title in ("Карточки приказов", "Карточки с галочками", "Листки персонажей"):
        master.click_row(kinds, title, on_tick_box=True)
    master.click_row(kinds, "Весь цикл")
    master.take_screenshot("opening-papers")
    assert master.window.session.print_queue.choices.cycle == ("short", "ticks", "people", "checklist")
    master.print_as("for-turn-1")
    master.tick(master.screen.printing.all_kinds)
    for title, name in {"Правила": "rules", "Пустые": "blank-cards", "Общая карта": "public-map"}.items():
        master.click_row(kinds, title)
        master.print_as(name)
