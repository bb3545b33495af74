"""The pictures of Realm's workspaces."""

from tests.pictures.studio import photo, rest
from voevoda.base.language import _
from voevoda.base.toml_file import TomlFile
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.demo import SCENARIO, make_demo
from voevoda.realm.files.scenario import read_scenario
from voevoda.realm.printing.delivery import ReportWriter


def _demo_at(studio, key):
    path = studio.folder / "crowns.voevoda"
    make_demo(path).close()
    master = studio.open(path)
    master.press(key)
    return master


def city(studio):
    master = _demo_at(studio, "Ctrl+2")
    master.open_tab(_("Cities"))
    for _wait in range(3):  # the forecast is worked out in another thread
        rest(master)
    return photo(master)


def letter(studio):
    master = _demo_at(studio, "Ctrl+3")
    orders = master.screen.orders
    orders.editor.setFocus()
    master.press("Ctrl+End")
    master.type(studio.say("\nRATON C1 2", "\nНАЛАГ C1 20"))
    master.press("Esc")
    orders.check_letter()
    master.wait_until(lambda: not orders.is_checking)
    return photo(master)


def client(studio):
    game = read_scenario(TomlFile(SCENARIO)).make_game()
    with RealmCampaign.create(studio.folder / "crowns.voevoda", game) as campaign:
        writer = ReportWriter(campaign)
        (archive,) = writer.write(writer.packets(states=["1"]), studio.folder, "zip")
    master = studio.open(archive)
    master.press("Ctrl+4")
    guide = master.screen.orders.guide

    def wait():
        master.wait_until(lambda: not guide.is_forecasting and not guide.form.tryout_task.is_busy)

    wait()
    master.follow(_("found a city"))
    guide.form.take_cell(guide.form.sites()[0])
    master.push(_("Put it in the letter"))
    wait()
    guide.tabs.setCurrentIndex(1)
    master.follow(_("Build"))
    guide.form.fields["people"].box.setValue(80)
    master.push(_("Put it in the letter"))
    guide.settings.ration.setValue(1.5)
    wait()
    rest(master)
    return photo(master)


def assault(studio):
    master = _demo_at(studio, "Ctrl+4")
    master.wait_until(master.screen.resolve.commit_button.isVisible)
    master.press("B", *["Right"] * 12)
    return photo(master)
