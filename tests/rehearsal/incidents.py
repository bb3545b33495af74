"""What goes wrong or changes in the course of the game, and what the master does about it."""

from shapely import LineString

from tests.rehearsal.cycle import check_cards
from tests.rehearsal.phones import close_site_dialog, turn_site_on
from voevoda.map_editor.panels.sector_form import SectorForm
from voevoda.war.rules.model.steps import Captured
from voevoda.war.rules.orders.writer import write_card

NEW_COUNTY = "Выселки"


def open_campaign(master):
    """Open the last campaign from the first screen, and turn its site on again."""
    master.press("Return")
    master.sees("Сайт для телефонов выключен", "opened-again")
    turn_site_on(master)
    close_site_dialog(master)


def settle_dispute(master):
    """A player asks why a unit was lost, and gets a slip. Then a duel is fought for a county, which takes a ruling."""
    campaign = master.campaign
    last_turn = campaign.turn - 1
    before = campaign.game_at(last_turn).state
    lost = next(unit for code, unit in before.units.items() if code not in campaign.game_at(campaign.turn).state.units)
    master.press("Ctrl+4")
    master.choose(master.resolver.turns, f"Ход {last_turn}")
    master.follow(lost.code, after="Потери")
    master.sees("правило", "why")

    master.press("Ctrl+5")
    printing = master.screen.printing
    master.click_row(printing.kinds, "Справка для спора")
    master.click_row(printing.factions, str(before.factions[lost.faction].name))
    master.choose(printing.unit, lost.code)
    master.take_screenshot("dispute-slip")
    (slip,) = master.print_as("dispute-slip")
    assert lost.code in slip

    steps = campaign.played(last_turn).turn.steps
    capture = next(step for step in steps if isinstance(step, Captured) and step.former)
    master.press("Ctrl+4")
    master.choose(master.resolver.turns, f"Ход {campaign.turn}")
    master.click_sector(capture.county)
    master.press("R")
    master.choose(master.resolver.form.fields[0][0], str(before.factions[capture.former].name))
    master.type("\tотвоёвано в поединке")
    master.sees(capture.county, "ruling")
    master.press("Return")
    assert campaign.preview().state.counties[capture.county].holder == capture.former


def correct_last_turn(master, lost_card, other_cards):
    """Enter a card that came in time, but was found under the table after the commit. Print what that has changed."""
    turn = master.campaign.turn - 1
    master.press("Ctrl+4")
    master.choose(master.resolver.turns, f"Ход {turn}")
    master.open_tab("История")
    master.follow("Исправить в нём")
    master.type(write_card(lost_card) + "\n")
    master.sees(lost_card.head, "correction")
    master.push("Принять исправление")
    master.type("карточка нашлась под столом\n")
    check_cards(master.campaign.draft_of(turn), [lost_card, *other_cards])

    master.press("Ctrl+5")
    master.sees("После исправления устарели", "corrected-papers")
    assert "ИСПРАВЛЕН" in " ".join(master.print_as(f"for-turn-{turn + 1}-corrected"))


def restore_campaign(master):
    master.press("Return")
    master.sees("повреждён", "damaged")
    master.names_file(master.folder.restored_campaign)
    master.follow("Восстановить последнюю целую копию")
    master.sees("Летняя война", "restored")
    turn_site_on(master)
    close_site_dialog(master)


def split_county(master):
    """Cut the largest county in two, with a line from north to south."""
    counties = set(master.campaign.game.board.counties)
    master.press("Ctrl+1")
    master.push("Править карту")
    shapes = master.editable_map.mesh.shapes
    largest = shapes[max(sorted(counties), key=lambda code: shapes[code].area)]
    middle = largest.centroid.x
    _west, bottom, _east, top = largest.bounds
    _west, south, _east, north = (LineString([(middle, bottom), (middle, top)]) & largest).bounds
    overshoot = (north - south) / 10
    master.take("Разрез")
    master.drag((middle, north + overshoot), (middle, south - overshoot))
    master.retype(master.screen.findChild(SectorForm).name_field, f"{NEW_COUNTY}\n")
    master.take_screenshot("map-editor")
    master.push("Применить к кампании")
    master.take_screenshot("change-of-map")
    master.push("Применить карту")
    master.sees("новая карта", "new-map")
    board = master.campaign.game.board
    assert [str(board.sectors[code].name) for code in set(board.counties) - counties] == [NEW_COUNTY]
    master.press("Ctrl+5")
