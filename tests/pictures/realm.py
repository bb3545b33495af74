"""The pictures of Realm's workspaces."""

from tests.pictures.studio import photo, rest, wait_until
from voevoda.base.language import _
from voevoda.realm.campaign.demo import make_demo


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
    wait_until(master, lambda: not orders.is_checking)
    return photo(master)


def assault(studio):
    master = _demo_at(studio, "Ctrl+4")
    wait_until(master, master.screen.resolve.commit_button.isVisible)
    master.press("B", *["Right"] * 12)
    return photo(master)
