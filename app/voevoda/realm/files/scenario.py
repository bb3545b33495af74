"""Reads a Realm scenario: a TOML file with the choices for a new game, and the states that begin it."""

from pathlib import Path

from msgspec.structs import asdict

from voevoda.base import progress
from voevoda.base.checked_fields import Field
from voevoda.base.errors import RefusalError
from voevoda.base.language import LANGUAGES, Name, _
from voevoda.base.toml_file import TomlFile
from voevoda.realm.files.application_words import MODE_WORDS
from voevoda.realm.files.applications import new_password
from voevoda.realm.files.emblem import read_emblem
from voevoda.realm.files.game_setup import GameSetup, new_seed
from voevoda.realm.files.rules_file import chosen_rules
from voevoda.realm.rules.deeds.joining import LARGEST_KIT, MOST_STATES, check_details
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Mode, Rules, default_rules
from voevoda.realm.rules.model.rules_check import PLANET_SIDE_LIMITS

_SHORTEST_SIDE, _LONGEST_SIDE = PLANET_SIDE_LIMITS
_MOST_SITES = 10


def read_scenario(file: TomlFile) -> GameSetup:
    """Return the choices that a scenario makes, or refuse it with all of its problems."""
    root = file.root.table("title", "rules", "game", "seed", "address", "data", "size", "states")
    folder = file.path.parent
    game_setup = GameSetup(
        title=root["title"].name() or Name(file.path.stem),
        name=root["game"].text(default=file.path.stem),
        seed=_read_seed(root["seed"]),
        rules=_read_rules_data(root["data"], folder),
        applications=_read_states(root["states"], folder),
        size=_read_pair(root["size"], _SHORTEST_SIDE, _LONGEST_SIDE) if root["size"].is_given else None,
        address=root["address"].text(),
    )
    _check_detail(root["address"], "email", game_setup.address)
    file.refuse_if_problems()
    return game_setup


def _read_seed(field: Field) -> str:
    if type(field.value) is int:  # `isinstance` would take true and false too
        return str(field.value)
    return field.text() or new_seed()


def _read_rules_data(field: Field, folder: Path) -> Rules:
    file_name = field.text()
    return chosen_rules(Path(file_name), folder=folder) if file_name else default_rules()


def _read_states(field: Field, folder: Path) -> list[Application]:
    # One state too many is enough for the game to refuse them.
    states = field.elements()[: MOST_STATES + 1]
    return [_read_state(state, folder) for state in progress.track(states)]


def _read_state(field: Field, folder: Path) -> Application:
    field.table("email", "mode", "name", "leader", "password", "emblem", "language", "steward", "at", "kit")
    mode: Mode = "scattered" if field["mode"].choice(MODE_WORDS, default="compact") == "scattered" else "compact"
    application = Application(
        password=field["password"].text() or new_password(),
        mode=mode,
        email=field["email"].text(),
        name=field["name"].text(),
        leader=field["leader"].text(),
        picture=_read_picture(field["emblem"], folder),
        language=field["language"].choice(LANGUAGES, default="en") if field["language"].is_given else "",
        steward=field["steward"].flag(),
        sites=_read_sites(field["at"]),
        kit=field["kit"].whole_number(default=100, least=1, most=LARGEST_KIT),
    )
    for key, value in asdict(application).items():
        _check_detail(field[key], key, value)
    return application


def _read_sites(field: Field) -> tuple[Cell, ...]:
    sites = field.elements()
    if len(sites) > _MOST_SITES:
        field.add_problem(_("A state begins with up to {limit} cities.", limit=_MOST_SITES))
    return tuple(_read_pair(site, 0, _LONGEST_SIDE) for site in sites[:_MOST_SITES])


def _read_picture(field: Field, folder: Path) -> str:
    file_name = field.text()
    return read_emblem(folder / file_name) if file_name else ""


def _read_pair(field: Field, least: int, most: int) -> Cell:
    numbers = [element.whole_number(default=least, least=least, most=most) for element in field.elements()]
    if len(numbers) != 2:
        field.add_problem(_("A list of {count} numbers is needed here.", count=2))
    if len(numbers) < 2:
        return least, least
    return numbers[0], numbers[1]


def _check_detail(field: Field, key: str, value: object) -> None:
    """Note a problem at a field if the rules would not let a state have this detail."""
    try:
        check_details({key: value})
    except RefusalError as refusal:
        field.add_problem(str(refusal))
