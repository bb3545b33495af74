"""The Realm demo. Stewards play the bundled scenario into a war; then its players take over, and most have written."""

from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from voevoda.base import progress
from voevoda.base.bundled import bundled
from voevoda.base.errors import make_folder
from voevoda.base.home import home
from voevoda.base.toml_file import TomlFile
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.new_game import read_founding
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.orders.letter import Letter
from voevoda.realm.rules.orders.words import VERBS
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.visibility.secrecy import state_view
from voevoda.realm.text.letters import reworded
from voevoda.storage.backups import write_verified

SCENARIO = bundled("resources", "demo", "realm.toml")
TURN = 30

_HOST, _FOE, _WAR, _HOST_PEOPLE = "1", "2", 22, 1200


def make_realm_demo(path: Path) -> RealmCampaign:
    founding = read_founding(TomlFile(SCENARIO))
    with TemporaryDirectory() as folder, RealmCampaign.create(Path(folder, "demo"), founding.game()) as campaign:
        for turn in progress.track(range(1, TURN)):
            if turn >= _WAR and campaign.game.world.states[_FOE].stances.get(_HOST) != "war":
                campaign.do(deeds.SetStance(_FOE, _HOST, "war"))
            campaign.commit(backed_up=False)
        *written, silent = [code for code, one in campaign.game.world.states.items() if one.email]
        campaign.do(*(deeds.Describe(code, steward=False) for code in (*written, silent)))
        assault = _stage_assault(campaign)
        lines = {code: write_orders(state_view(campaign.game, code)).split("\n") for code in written}
        lines[_HOST] = [line for line in lines[_HOST] if assault[0].split()[1] not in line] + assault
        bodies = {code: reworded("\n".join(some), founding.rules) for code, some in lines.items()}
        capital = Survey(campaign.game).cities_of(_HOST)[0]
        bodies[_HOST] += f"\n{str(VERBS['ration'].word)[:-1]} {capital.code} 1"  # a slip for the check to find
        campaign.receive(Letter(code, body, datetime.now(UTC), f"{code}.eml") for code, body in bodies.items())
        make_folder(path.parent)
        write_verified(path, campaign.log.store.snapshot())
    return RealmCampaign(path)


def _stage_assault(campaign: RealmCampaign) -> list[str]:
    """A steward attacks only weak cities, so the master's hand brings a host before a strong one. Gives its orders."""
    survey = Survey(campaign.game)
    city = max(survey.cities_of(_FOE), key=lambda one: (survey.defence_of(one), one.people))
    army = max(
        (one for one in survey.forces_of(_HOST) if not one.is_fleet), key=lambda one: len(survey.fighters_of(one))
    )
    camp = next(at for at in survey.planet.neighbours(city.at) if survey.is_land(at) and not survey.forces_at(at))
    campaign.do(
        deeds.SetStance(_HOST, _FOE, "war"),
        deeds.Put(army.code, camp),
        deeds.Give(city.code, {"bow": 100, "spear": 50}),
        *(
            deeds.SetFigure(one.code, "people", _HOST_PEOPLE // len(survey.fighters_of(army)))
            for one in survey.fighters_of(army)
        ),
    )
    return [f"TACTIC {army.code} ATTACK", f"ORDER {army.code} PILLAGE", "MOVE {} {},{}".format(army.code, *city.at)]


def fresh_realm_demo() -> RealmCampaign:
    """A copy in the program's own folder."""
    paths = (home() / "demo" / f"realm-{number}.voevoda" for number in count(1))
    return make_realm_demo(next(path for path in paths if not path.exists()))
