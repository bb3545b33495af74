"""A new game, and a state's coming into one (R16.6, R16.7)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import asdict

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.factions import COLOURS, EMBLEMS
from voevoda.base.language import Name, _
from voevoda.realm.rules.commands.admin import is_address, is_password
from voevoda.realm.rules.commands.settling import new_city
from voevoda.realm.rules.deeds.planet_generator import generate_planet
from voevoda.realm.rules.deeds.sites import SiteFinder
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.editor import WorldEditor
from voevoda.realm.rules.model.formulas import PROVISIONS
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.goods import multiplied, without_zeros
from voevoda.realm.rules.model.names import LONGEST_NAME, state_name
from voevoda.realm.rules.model.planet import Cell, Planet
from voevoda.realm.rules.model.rules import BuildingType, Rules
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import Building, City, Memory, State, Unit, World
from voevoda.realm.rules.turn.in_progress import TurnInProgress
from voevoda.realm.rules.turn.victory import score_of
from voevoda.realm.rules.visibility.sight import look

MOST_STATES = 200
LARGEST_KIT = 10_000  # per cent

_MOST_STATES_ON_USUAL_PLANET = 12  # for more, the planet grows
_STATES_A_USUAL_AREA = 8  # on a planet that has grown


def check_details(details: Mapping[str, Any]) -> None:
    """Refuse a state's details if any that is given is unfit. A password is never repeated."""
    if "password" in details and not is_password(details["password"]):
        raise RefusalError(_("A password is 8 letters, digits or signs, with no space, comma, quote or #."))
    if details.get("email") and not is_address(details["email"]):
        raise RefusalError(_("“{typed}” is not an email address.", typed=excerpt(details["email"])))
    if not 1 <= details.get("kit", 100) <= LARGEST_KIT:
        raise RefusalError(_("A kit is from 1 to {limit} per cent.", limit=LARGEST_KIT))
    for name in (details.get("name", ""), details.get("leader", "")):
        if len(name) > LONGEST_NAME or not name.isprintable():
            raise RefusalError(_("A name is one line of up to {limit} characters.", limit=LONGEST_NAME))


def planet_size(rules: Rules, states: int) -> Cell:
    """Return the width and height of a planet for so many states."""
    percent = 100  # of each side
    if states > _MOST_STATES_ON_USUAL_PLANET:
        while _STATES_A_USUAL_AREA * percent**2 < states * 100**2:
            percent += 1
    return rules.planet.width * percent // 100, rules.planet.height * percent // 100


def new_game(world: World, rules: Rules, applications: Sequence[Application], planet: Planet | None = None) -> Game:
    """Return a game with these states in it. Unless a planet is given, one is made from the world's seed."""
    planet = planet or generate_planet(world.seed, rules, planet_size(rules, len(applications)))
    turn = TurnInProgress(Game(planet, rules, world))
    site_finder = SiteFinder(turn)
    for application in applications:
        _admit(turn, application, site_finder)
    look(turn, allies={})
    return turn.game


def with_state(game: Game, application: Application) -> Game:
    """Return the game with one more state. The others see the newcomer only when the turn closes."""
    turn = TurnInProgress(game)
    newcomer = _admit(turn, application, SiteFinder(turn))
    look(turn, allies={}, only=newcomer.code)
    return turn.game


def _admit(editor: WorldEditor, application: Application, site_finder: SiteFinder) -> State:
    number = len(editor.world.states) + 1
    if number > MOST_STATES:
        raise RefusalError(_("A game has up to {limit} states.", limit=MOST_STATES))
    check_details(asdict(application))
    sites = site_finder.choose(application)
    state = editor.add(_new_state(editor, number, application))
    editor.add(Memory(state.code))
    for cell in sites:
        _add_kit_city(editor, state, cell, application.kit, is_capital=cell == sites[0])
        site_finder.mark_taken(cell)
    editor.update(state, score=score_of(editor, state.code).score)
    return state


def _new_state(survey: Survey, number: int, application: Application) -> State:
    rules = survey.rules
    technologies = list(rules.kit.technologies)
    if application.of_the_era:
        technologies += _known_to_half(survey.world)
    known = tuple(dict.fromkeys(technologies))
    index = number - 1
    # The emblems shift by one each time round, so that a colour comes again with another emblem.
    emblem_index = index + index // len(EMBLEMS)
    return State(
        str(number),
        name=Name(application.name) or state_name(number),
        colour=COLOURS[index % len(COLOURS)],
        emblem=EMBLEMS[emblem_index % len(EMBLEMS)],
        leader=application.leader,
        picture=application.picture,
        email=application.email,
        password=application.password,
        language=application.language,
        steward=application.steward,
        joined=survey.world.turn,
        treasury=rules.kit.treasury * application.kit // 100,
        known=known,
        heard=tuple(_next_technologies(rules, set(known))),
    )


def _known_to_half(world: World) -> list[str]:
    """Return the technologies that at least half of the states in the game know."""
    living = [state for state in world.states.values() if not state.is_out]
    counts = Counter(key for state in living for key in state.known)
    return [key for key, count in counts.items() if 2 * count >= len(living)]


def _next_technologies(rules: Rules, known: set[str]) -> Iterator[str]:
    """Yield the unknown technologies that come after none, or after one that is known."""
    for key, technology in rules.technologies.items():
        if key not in known and (not technology.after or not known.isdisjoint(technology.after)):
            yield key


def _add_kit_city(editor: WorldEditor, state: State, cell: Cell, percent: int, *, is_capital: bool) -> None:
    """Add a city with so many per cent of the kit's people and goods, and with its buildings and its units."""
    rules = editor.rules
    kit = rules.kit
    people = max(kit.residents * percent // 100, rules.cities.least_residents)
    goods = without_zeros({key: amount * percent // 100 for key, amount in kit.goods.items()})
    city = new_city(editor, state.code, cell, Name(), people, goods)
    sources = editor.sources(city.at, city.owner)
    if is_capital:
        palace = next(key for key, kind in rules.buildings.items() if kind.sector == "palace")
        _add_kit_building(editor, city, palace, sources)
    for key in kit.buildings:
        _add_kit_building(editor, city, key, sources)
    _add_kit_unit(editor, city, kit.soldiers * percent // 100, kit.weapon)
    _add_kit_unit(editor, city, kit.colonists * percent // 100, weapon="")


def _add_kit_building(editor: WorldEditor, city: City, key: str, sources: set[str]) -> None:
    """Add a finished building that is staffed, and already makes or studies the first thing that it can."""
    kind = editor.rules.buildings[key]
    product = _first_material(editor, city.owner, kind, sources)
    # A file leaves out a field only if it holds the default object itself, and this 0 is written out.
    building = Building(editor.new_code("B", city.code), city.code, key, to_build=Fraction(0), product=product)
    editor.add(building)
    if workers := min(kind.jobs, city.free):
        editor.update(city, jobs=city.jobs | {building.code: workers})
    for subject, technology in editor.rules.technologies.items():
        if technology.branch == kind.branch and editor.may_study(city.owner, subject):
            editor.update(city, subjects=city.subjects | {technology.branch: subject})
            break


def _first_material(survey: Survey, state: str, kind: BuildingType, sources: set[str]) -> str:
    for key, item in survey.rules.items.items():
        if item.trade in kind.trades and not sources.isdisjoint(item.sources) and survey.knows(state, item.technology):
            return key
    return ""


def _add_kit_unit(editor: WorldEditor, city: City, people: int, weapon: str) -> None:
    """Add a unit in an army of its own. With no weapon, its people are colonists."""
    if not people:
        return
    army = editor.new_force(city.owner, city.at, city.code)
    provisions = {} if weapon else multiplied(PROVISIONS, people)
    code = editor.new_code("U", city.code)
    editor.add(Unit(code, city.owner, army.code, home=city.code, people=people, weapon=weapon, goods=provisions))
