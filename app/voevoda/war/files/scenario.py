"""Reads a scenario, which is the starting position of a campaign: its map, its house rules and its state."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.checked_fields import Field
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.base.paths import bundled_maps
from voevoda.base.toml_file import TomlFile
from voevoda.maps.formats.text_grid import read_text_grid
from voevoda.maps.model.bare_graph import read_bare_graph
from voevoda.maps.model.geometry import MapGeometry, PlayableMap
from voevoda.war.files.house_rules import RULES_KEYS, read_rules
from voevoda.war.files.scenario_abilities import add_abilities, read_scenario_deck
from voevoda.war.files.scenario_state import read_state
from voevoda.war.files.scenario_warnings import scenario_warnings
from voevoda.war.rules.model.state import Game

SCENARIO_KEYS = (
    "title", "rules", "map", "peace", "alliances", *RULES_KEYS,
    "factions", "people", "counties", "units", "cards", "deck", "abilities", "items",
)  # fmt: skip
# A file system fails, rather than finding nothing, when it is asked for a name of about this length.
_FILE_NAME_LIMIT = 250


class Scenario(NamedTuple):
    game: Game
    geometry: MapGeometry


def read_scenario(path: Path, warn: Callable[[str], object] | None = None) -> Scenario:
    """Read a scenario's file, or refuse it with all of its problems at once. `warn` is given each warning."""
    file = TomlFile(path)
    check_is_for_war(file)
    root = file.root.table(*SCENARIO_KEYS)
    root["rules"].choice(("war", "realm"), "war")
    world = _read_map(root["map"].required(), path.parent)
    if world is None or not world.board.sectors:
        file.refuse_if_problems()  # without a map, every mention of a sector would be one more problem
    assert world is not None
    rules = read_rules(root)
    rules = replace(rules, abilities=read_scenario_deck(root, rules, path.parent))
    game = Game(world.board, rules, read_state(root, world.board, rules, default_title=path.stem))
    add_abilities(root, game)
    file.refuse_if_problems()
    if warn:
        for warning in scenario_warnings(file, game):
            warn(warning)
    return Scenario(game, world.geometry)


def check_is_for_war(file: TomlFile) -> None:
    """Refuse a scenario of Realm."""
    if file.rule_set == "realm":
        problem = _(
            "{file}: this is a {found} campaign, and that is only for {wanted}.",
            file=file.path,
            found="Realm",
            wanted="War",
        )
        raise RefusalError(problem)


def _read_map(field: Field, folder: Path) -> PlayableMap | None:
    """Read the map, which is either written out in the scenario or named by it."""
    if isinstance(field.value, dict):
        return read_text_grid(field) if field["grid"].is_given else read_bare_graph(field)
    if isinstance(field.value, str):
        name = field.value.strip().replace("\\", "/")
        return _read_named_map(field, name, folder)
    if field.is_given:
        field.add_problem(_("A map is a file's name in quotes, or a table of land, sea and links."))
    return None


def _read_named_map(field: Field, name: str, folder: Path) -> PlayableMap | None:
    """Read the map of this name that lies beside the scenario, or else the bundled one."""
    from voevoda.maps.formats.map_file import read_playable_map  # shapely is slow to load

    if len(name) < _FILE_NAME_LIMIT and "\0" not in name:
        for path in (folder / name, bundled_maps().get(name.removesuffix(".geojson"))):
            if path and path.is_file():
                return read_playable_map(path)
    problem = _(
        "There is no map “{name}” beside the scenario. The bundled maps are: {maps}.",
        name=excerpt(name),
        maps=", ".join(bundled_maps()),
    )
    field.add_problem(problem)
    return None
