"""The pictures of War's workspaces."""

from tests.pictures.studio import photo
from tests.war.ui.site_master import menu_item
from voevoda.ui.tasks import Task
from voevoda.war.campaign.demo import LARGE_DEMO

MOST_BATTLES = 30
TRIAL_GAMES = 50


def first_screen(studio):
    whole = photo(studio.open())
    return whole.crop((whole.width // 5, 40, whole.width * 4 // 5, 380))


def demo_hint(studio):
    master = studio.open()
    master.press("Return")
    return photo(master)


def desk(studio):
    master = studio.open(studio.demo_file())
    master.type("L1 A6,")
    return photo(master)


def counter(studio):
    master = studio.open(studio.demo_file())
    master.press("Ctrl+2")
    master.type("6a")
    return photo(master)


def _in_battle(studio, county, steps):
    """Open the resolver at the battle in a county, and go on by so many steps."""
    master = studio.open(studio.demo_file())
    master.press("Ctrl+4", "Home")
    for _battle in range(MOST_BATTLES):
        master.press("B")
        player = master.resolver.player
        if player.timeline.step_at(player.moment).place == (county,):
            master.press(*["Right"] * steps)
            return master
    raise AssertionError(f"The demo has no battle in {county}.")


def resolver(studio):
    return photo(_in_battle(studio, "E1", steps=1))


def battle(studio, county, steps):
    master = _in_battle(studio, county, steps)
    return photo(master, master.resolver.battle_view)


def printing(studio):
    master = studio.open(studio.demo_file(committed=True))
    master.press("Ctrl+5")
    return photo(master)


def large_demo(studio):
    master = studio.open(studio.demo_file(LARGE_DEMO))
    master.press("Ctrl+2")
    master.type(studio.say("fed", "фед") + "\n")
    return photo(master)


def trial(studio):
    master = studio.open(studio.demo_file())
    menu_item(master, studio.say("Trial games…", "Обкатка…")).trigger()
    master.settle()
    master.screen.terms.games.setValue(TRIAL_GAMES)
    master.press("Ctrl+Return")
    master.wait_until(lambda: master.screen.page == "report")
    master.screen.report.view.findChild(Task).wait(None)
    return photo(master)


def public_window(studio):
    master = studio.open(studio.demo_file(LARGE_DEMO))
    session = master.window.session
    session.show_public_window(master.window)
    session.public_window.showNormal()
    session.public_window.resize(master.window.size())
    return photo(master, session.public_window)
