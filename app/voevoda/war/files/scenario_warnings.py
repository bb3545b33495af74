"""Finds what a scenario may hold but hardly means: twins that nobody could tell apart, and keys that do nothing."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from itertools import combinations

from voevoda.base.checked_fields import Field
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.base.toml_file import TomlFile
from voevoda.war.files.operation_keys import technology_key
from voevoda.war.rules.model.kinds import RECONNAISSANCE
from voevoda.war.rules.model.people import folded_name, may_be_one_person
from voevoda.war.rules.model.state import Game

_LEAST_COLOUR_STEP = 12  # of 255; two colours that differ by less in each of red, green and blue look the same
_MISSPELLING_LIKENESS = 0.85


def scenario_warnings(file: TomlFile, game: Game) -> tuple[str, ...]:
    """Return the warnings about a scenario that has been read with no problem, each with its line."""
    root = file.root
    state = game.state
    _check_names(root["factions"], {key: faction.name for key, faction in state.factions.items()})
    _check_looks(root["factions"], game)
    _check_names(root["units"], {code: unit.name for code, unit in state.units.items()})
    _check_names(root["items"], {code: item.name for code, item in state.items.items()})
    operations = {key: card.name for key, card in game.rules.operations.items()}
    _check_names(root["operations"], operations)
    _check_names(root["abilities"], {key: card.name for key, card in game.rules.abilities.items()}, operations)
    if root["map"]["names"].is_given:
        _check_names(root["map"]["names"], {code: sector.name for code, sector in game.board.sectors.items()})
    _check_names(root["kinds"], {key: kind.name for key, kind in game.rules.kinds.items()})
    _check_names(root["enterprises"], game.rules.enterprises)
    _check_names(root["resources"], game.rules.resources)
    _check_people(root, game)
    _check_treaties(root, game)
    _check_routes(root["units"])
    _check_technologies(root, game)
    # The warnings were noted as problems are, since that is what gives them their lines.
    try:
        file.refuse_if_problems()
    except RefusalError as noted:
        return noted.problems
    return ()


def _warn(field: Field, cause: str) -> None:
    field.add_problem(_("warning: {cause}", cause=cause))


def _check_names(table: Field, names: Mapping[str, Name], taken: Mapping[str, Name] | None = None) -> None:
    """Warn of a name that is another's name or code, since a card or a table may call a thing by either."""
    key_by_spelling = {folded_name(key): key for key in names}
    key_by_spelling |= {
        folded_name(spelling): key for key, name in (taken or {}).items() for spelling in name.spellings
    }
    # Those that the file does not mention come first, so that the warning falls on one that has a line.
    written = [key for key, _field in table.items() if key in names]
    for key in [*(key for key in names if not table[key].is_given), *written]:
        for spelling in names[key].spellings:
            other = key_by_spelling.setdefault(folded_name(spelling), key)
            if other != key:
                _warn(table[key], _("“{name}” names {other} too.", name=spelling, other=other))
                break


def _check_looks(table: Field, game: Game) -> None:
    """Warn of a colour or an emblem that is written for one faction and that another has too."""
    for (first_key, first_field), (key, field) in combinations(table.items(), 2):
        first = game.state.factions[first_key]
        faction = game.state.factions[key]
        is_colour_written = first_field["colour"].is_given or field["colour"].is_given
        if is_colour_written and _look_the_same(first.colour, faction.colour):
            _warn(field, _("{other} has the same colour, so their counties look the same.", other=first_key))
        is_emblem_written = first_field["emblem"].is_given or field["emblem"].is_given
        if is_emblem_written and first.emblem == faction.emblem:
            _warn(field, _("{other} has the same emblem, so they look the same in black and white.", other=first_key))


def _look_the_same(first: str, second: str) -> bool:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return all(abs(one - other) < _LEAST_COLOUR_STEP for one, other in channels)


def _check_people(root: Field, game: Game) -> None:
    """Warn of purses that are not in use, and of an owner who is all but one of the listed people."""
    state = game.state
    if not game.rules.settings.purses:
        for key in state.purses:
            _warn(root["people"][key], _("This purse lies unused without settings.purses = true."))
    listed = [key for key in state.people if root["people"][key].is_given]
    for key, person in state.people.items():
        if key in listed:
            continue
        mates = [other for other in listed if state.people[other].faction == person.faction]
        for other in mates:
            if may_be_one_person(person.name, state.people[other].name) or may_be_one_person(person.name, Name(other)):
                cause = _("“{typed}” is taken for a new person. Is {name} meant?", typed=person.name, name=other)
                _warn(root["people"][other], cause)


def _check_treaties(root: Field, game: Game) -> None:
    for one, other in game.state.peace:
        if (one, other) in game.state.alliances:
            _warn(root["peace"], _("{one} and {other} are allies too, and that is what counts.", one=one, other=other))


def _check_routes(units: Field) -> None:
    for _code, unit in units.items():
        if unit["route"].is_given and not unit["standing"].is_given:
            _warn(unit["route"], _('A route does nothing without standing = "patrol".'))


def _check_technologies(root: Field, game: Game) -> None:
    """Warn of a technology of the master's own that is much like one of the rules'."""
    operations = game.rules.operations
    known = [RECONNAISSANCE, *operations]
    for field, text in _technologies_in(root):
        if technology_key(text, game.rules) in known:
            continue
        for meant in get_close_matches(text.casefold(), known, n=1, cutoff=_MISSPELLING_LIKENESS):
            _warn(field, _("“{typed}” is taken for a new technology. Is {name} meant?", typed=text, name=meant))


def _technologies_in(root: Field) -> Iterator[tuple[Field, str]]:
    for key, price in root["technologies"].items():
        yield price, price.with_value(key).text()
    for _key, kind in root["kinds"].items():
        if kind["needs"].value:
            yield kind["needs"], kind["needs"].text()
    for _key, faction in root["factions"].items():
        for technology in faction["technologies"].elements():
            yield technology, technology.text()
