"""The letter that comes with a report, for the player to make the next orders from."""

from collections.abc import Iterator

from voevoda.base.language import _
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import City, Force, Mover, State
from voevoda.realm.rules.orders.letter import header_of
from voevoda.realm.rules.orders.words import ALL, END, VERBS
from voevoda.realm.text.caravans import is_shipment
from voevoda.realm.text.names import Names, format_cell, format_number

_LONGEST_FORCE_HEADING = 60  # in characters
_SUBJECTS_SHOWN = 3  # in a queue that is offered as an example


def orders_template(view: View) -> str:
    """Return orders for every city, force and spy. As they stand they change nothing, since each is behind a #."""
    names = Names(view)
    state = view.world.states[view.reader]
    lines = [header_of(view.world, state), "# " + _("Take the # off a line to use it.")]
    lines.append("")
    lines += _state_commands(state, names)
    for city in names.survey.cities_of(state.code):
        lines.append("")
        lines += _city_commands(city, state, names)
    for mover in names.survey.movers(state.code):
        if isinstance(mover, Force) and is_shipment(mover, names.survey):
            continue
        lines.append("")
        lines += _mover_commands(mover, names)
    return "\n".join([*lines, "", str(END), ""])


def _command(verb: str, code: str, setting: object) -> str:
    """Return a command that is switched off by a #."""
    return f"# {VERBS[verb].word} {code} {setting}"


def _state_commands(state: State, names: Names) -> Iterator[str]:
    yield f"## {names.state(state.code)}"
    if cities := names.survey.cities_of(state.code):
        yield _command("tax", str(ALL), cities[0].tax)
        yield _command("ration", str(ALL), format_number(cities[0].ration))
    if subjects := state.queue or state.heard[:_SUBJECTS_SHOWN]:
        yield f"# {VERBS['queue'].word} {', '.join(map(names.technology, subjects))}"
    for other in state.stances:
        if not names.view.world.states[other].is_out:
            yield _command("letter", other, _("“{text}”", text=_("Greetings!")))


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
    if isinstance(mover, Force):
        yield _command("go", mover.code, format_cell(mover.route[-1] if mover.route else mover.at))
        for unit in names.survey.units_in(mover):
            if unit.goods and not unit.aboard:
                # With no site yet there is only a form to fill in, which stays a comment.
                yield (
                    _command("found", unit.code, format_cell(unit.site))
                    if unit.site
                    else "#" + _command("found", unit.code, "x,y")
                )
