"""The picture of the dialog of the local site."""

from tests.pictures.studio import photo
from tests.war.ui.site_master import meanwhile, phone_of, turn_on
from voevoda.war.campaign.demo import LARGE_DEMO


def dialog(studio):
    master = studio.open(studio.demo_file(LARGE_DEMO))
    site_dialog = turn_on(master, studio.say("Ira", "Ира"))
    for guest in (("helper", "1"), ("faction", "copper")):
        meanwhile(master, phone_of(master, *guest).get)
    master.window.session.site.look_round()
    return photo(master, site_dialog)
