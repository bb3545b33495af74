"""The Realm demo. Stewards play the bundled scenario into a war; then its players take over, and most have written."""

from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from voevoda.base import progress
from voevoda.base.errors import make_folder
from voevoda.base.paths import bundled_path, user_data_folder
from voevoda.base.toml_file import TomlFile
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.scenario import read_scenario
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import City, Force
from voevoda.realm.rules.orders.letter import Letter
from voevoda.realm.rules.orders.words import VERBS
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.visibility.secrecy import state_view
from voevoda.realm.text.names import format_cell
from voevoda.realm.text.steward_orders import translate_steward_orders
from voevoda.storage.backups import write_verified

SCENARIO = bundled_path("resources", "demo", "realm.toml")

_FIRST_TURN_OF_WAR = 22
_OPEN_TURN = 30  # the one that is left for the master to play
_ATTACKER = "1"
_DEFENDER = "2"
_ATTACKING_PEOPLE = 1200
_MILITIA_ARMS = {"bow": 100, "spear": 50}


def make_demo(path: Path) -> RealmCampaign:
    """Make the demo campaign in a new file, and return it open.

    It is played in a temporary folder and copied when it is ready, so that a Cancel leaves no file.
    """
    game = read_scenario(TomlFile(SCENARIO)).make_game()
    with TemporaryDirectory() as folder, RealmCampaign.create(Path(folder, "demo"), game) as campaign:
        with progress.stage(0, 0.95):
            _play_opening_turns(campaign)
        with progress.stage(0.95, 1):
            _hand_over_to_players(campaign)
        make_folder(path.parent)
        write_verified(path, campaign.log.store.snapshot())
    return RealmCampaign(path)


def open_unplayed_demo() -> RealmCampaign:
    """Make a new copy of the demo in the program's own folder, and return it open."""
    paths = (user_data_folder() / "demo" / f"realm-{number}.voevoda" for number in count(1))
    return make_demo(next(path for path in paths if not path.exists()))


def _play_opening_turns(campaign: RealmCampaign) -> None:
    for turn in progress.track(range(1, _OPEN_TURN)):
        is_at_war = campaign.game.world.states[_DEFENDER].stances.get(_ATTACKER) == "war"
        if turn >= _FIRST_TURN_OF_WAR and not is_at_war:
            campaign.do_deeds(deeds.SetStance(_DEFENDER, _ATTACKER, "war"))
        campaign.commit(backed_up=False)


def _hand_over_to_players(campaign: RealmCampaign) -> None:
    """Turn off the stewards of the states that have players, and enter a letter from each player but the last."""
    players = [code for code, state in campaign.game.world.states.items() if state.email]
    campaign.do_deeds(*(deeds.Describe(code, steward=False) for code in players))
    army, city = _stage_assault(campaign)
    letters = []
    for code in players[:-1]:
        orders = write_orders(state_view(campaign.game, code))
        if code == _ATTACKER:
            body = _attackers_letter(orders, army, city, campaign.game)
        else:
            body = translate_steward_orders(orders, campaign.game.rules)
        letters.append(Letter(code, body, sent=datetime.now(UTC), source=f"{code}.eml"))
    campaign.receive_letters(letters)


def _stage_assault(campaign: RealmCampaign) -> tuple[Force, City]:
    """Bring a large army before the defender's strongest city, and return both. A steward attacks only weak cities."""
    survey = Survey(campaign.game)
    city = max(survey.cities_of(_DEFENDER), key=lambda city: (survey.defence_of(city), city.people))
    armies = [force for force in survey.forces_of(_ATTACKER) if not force.is_fleet]
    army = max(armies, key=lambda army: len(survey.fighters_of(army)))
    units = survey.fighters_of(army)
    camp = next(at for at in survey.planet.neighbours(city.at) if survey.is_land(at) and not survey.forces_at(at))
    campaign.do_deeds(
        deeds.SetStance(_ATTACKER, _DEFENDER, "war"),
        deeds.Put(army.code, camp),
        deeds.Give(city.code, _MILITIA_ARMS),
        *(deeds.SetFigure(unit.code, "people", _ATTACKING_PEOPLE // len(units)) for unit in units),
    )
    return army, city


def _attackers_letter(steward_orders: str, army: Force, city: City, game: Game) -> str:
    """Return the steward's orders with the assault in place of its plans for that army, and with one misspelt line."""
    lines = [line for line in steward_orders.split("\n") if army.code not in line]
    lines += [f"TACTIC {army.code} ATTACK", f"ORDER {army.code} PILLAGE", f"MOVE {army.code} {format_cell(city.at)}"]
    body = translate_steward_orders("\n".join(lines), game.rules)
    misspelt_verb = str(VERBS["ration"].word)[:-1]  # for the check to find
    capital = Survey(game).cities_of(_ATTACKER)[0]
    return f"{body}\n{misspelt_verb} {capital.code} 1"
