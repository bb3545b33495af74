"""The letter that comes with a report, for the player to make the next orders from."""

from collections.abc import Iterator

from voevoda.base.language import _
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import City, Force, Mover, State
from voevoda.realm.rules.orders.letter import header_of
from voevoda.realm.rules.orders.words import END, VERBS
from voevoda.realm.text.names import Names, format_cell, format_number

_LONGEST_FORCE_HEADING = 60  # in characters


def orders_template(view: View) -> str:
    """Return orders for every city, force and spy. As they stand they change nothing, since each is behind a #."""
    names = Names(view)
    state = view.world.states[view.reader]
    lines = [header_of(view.world, state), "# " + _("Take the # off a line to use it.")]
    for city in names.survey.cities_of(state.code):
        lines.append("")
        lines += _city_commands(city, state, names)
    for mover in names.survey.movers(state.code):
        lines.append("")
        lines += _mover_commands(mover, names)
    return "\n".join([*lines, "", str(END), ""])


def _command(verb: str, code: str, setting: object) -> str:
    """Return a command that is switched off by a #."""
    return f"# {VERBS[verb].word} {code} {setting}"


def _city_commands(city: City, state: State, names: Names) -> Iterator[str]:
    free_residents = _("free residents {count}", count=city.free)
    yield f"## {names.thing(city.code)}, {format_cell(city.at)}; {free_residents}"
    yield _command("tax", city.code, city.tax)
    yield _command("ration", city.code, format_number(city.ration))
    for building in names.survey.buildings_in(city):
        building_type = names.survey.type_of(building)
        if building_type.jobs or building.to_build:
            workers = city.jobs.get(building.code, 0)
            yield _command("work", building.code, workers) + f"  # {building_type.name}"
        if building.product:
            yield _command("make", building.code, names.item(building.product))
    for key in _possible_subjects(city, state, names):
        yield _command("study", city.code, names.technology(key))


def _possible_subjects(city: City, state: State, names: Names) -> list[str]:
    """Return the technologies that could be given to those of a city's schools that have no subject."""
    survey = names.survey
    branches = {survey.type_of(building).branch for building in survey.buildings_in(city)}
    idle_branches = branches - set(city.subjects)
    return [
        key
        for key in state.heard
        if survey.may_study(state.code, key) and names.rules.technologies[key].branch in idle_branches
    ]


def _mover_commands(mover: Mover, names: Names) -> Iterator[str]:
    first_member = names.describe_members(mover)[0] if isinstance(mover, Force) else ""
    heading = f"## {names.thing(mover.code)}; {first_member}"
    yield heading[:_LONGEST_FORCE_HEADING].rstrip("; ")
    yield _command("move", mover.code, names.route(mover.at, mover.route) or format_cell(mover.at))
