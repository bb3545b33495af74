"""Reads a scenario: the starting position of a campaign."""

from itertools import cycle
from pathlib import Path
from typing import NamedTuple, get_args

from msgspec.structs import replace

from voevoda.base.bundled import bundled_maps
from voevoda.base.checked_fields import LARGEST_NUMBER, Field, Known
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.factions import COLOURS, EMBLEMS, NAMED_COLOURS, Faction, Pair, is_faction_id, is_outline
from voevoda.base.language import LANGUAGES, Name, _, by_look, words_of
from voevoda.base.toml_file import TomlFile
from voevoda.maps.formats.text_grid import read_squares
from voevoda.maps.model.bare_graph import read_bare_graph
from voevoda.maps.model.board import Board
from voevoda.maps.model.geometry import Chart, WorldMap
from voevoda.war.files.house_rules import read_rules
from voevoda.war.files.scenario_abilities import add_abilities, read_scenario_deck
from voevoda.war.rules.model.facts import Enterprise, StandingOrder
from voevoda.war.rules.model.rules import EnterpriseKind, Rules
from voevoda.war.rules.model.state import County, Estate, Game, OperationCard, State, Unit

_KEYS = (
    "title", "rules", "map", "peace", "alliances", "settings", "prices", "income", "technologies",
    "kinds", "operations", "factions", "counties", "units", "cards", "deck", "abilities", "items",
)  # fmt: skip


class Scenario(NamedTuple):
    game: Game
    chart: Chart


def read_scenario(path: Path) -> Scenario:
    file = TomlFile(path)
    if file.rule_set == "realm":
        raise RefusalError(
            _(
                "{file}: this is a {found} campaign, and that is only for {wanted}.",
                file=path,
                found="Realm",
                wanted="War",
            )
        )
    root = file.root.table(*_KEYS)
    root["rules"].choice(("war", "realm"), "war")
    world = _read_map(root["map"].required(), path.parent)
    if world is None or not world.board.sectors:
        file.refuse_if_wrong()
    assert world is not None
    rules = read_rules(root)
    rules = replace(rules, abilities=read_scenario_deck(root, rules, path.parent))
    game = Game(
        world.board, rules, _StateReader(root, world.board, rules).state(root["title"].name() or Name(path.stem))
    )
    add_abilities(root, game)
    file.refuse_if_wrong()
    return Scenario(game, world.chart)


def _read_map(field: Field, folder: Path) -> WorldMap | None:
    if isinstance(field.value, dict):
        return read_squares(field) if field["grid"].given else read_bare_graph(field)
    if not isinstance(field.value, str):
        if field.given:
            field.wrong(_("A map is a file's name in quotes, or a table of land, sea and links."))
        return None
    from voevoda.maps.formats.map_file import read_map_file  # shapely is slow to load

    name = field.value.strip().replace("\\", "/")
    for path in (folder / name, bundled_maps().get(name.removesuffix(".geojson"))):
        if path and len(name) < 250 and "\0" not in name and path.is_file():
            return read_map_file(path)
    cause = _(
        "There is no map “{name}” beside the scenario. The bundled maps are: {maps}.",
        name=excerpt(name),
        maps=", ".join(bundled_maps()),
    )
    field.wrong(cause)
    return None


def _emblem(field: Field) -> str:
    return (
        field.value if isinstance(field.value, str) and is_outline(field.value) else field.choice(EMBLEMS, EMBLEMS[0])
    )


class _StateReader:
    def __init__(self, root: Field, board: Board, rules: Rules) -> None:
        self._root = root
        self._board = board
        self._rules = rules
        self._sectors = Known(board.sectors)
        self._factions = self._read_factions()
        self._faction_ids = Known(self._factions)

    def state(self, title: Name) -> State:
        peace, alliances = self._pairs(self._root["peace"]), self._pairs(self._root["alliances"])
        estates = {key: self._estate(self._root["factions"][key]) for key in self._factions}
        units = self._units()
        standing = {code: order for code in units if (order := self._standing(self._root["units"][code]))}
        return State(
            title,
            1,
            self._factions,
            estates,
            units,
            self._counties(),
            self._cards(),
            peace,
            alliances,
            standing=standing,
        )

    def _standing(self, unit: Field) -> StandingOrder | None:
        if not unit["standing"].given:
            return None
        route = tuple(filter(None, map(self._sector, unit["route"].each())))
        return StandingOrder(unit["standing"].choice(("hold", "patrol", "raid"), "hold"), route)

    def _faction(self, field: Field) -> str | None:
        return field.reference(self._faction_ids, _("There is no faction “{typed}”.", typed="{typed}"))

    def _sector(self, field: Field) -> str | None:
        return field.reference(self._sectors, _("There is no sector “{typed}”.", typed="{typed}"))

    def _read_factions(self) -> dict[str, Faction]:
        # Sorted, so that the looks chosen do not depend on the order of the file (T4).
        fields = dict(sorted(self._root["factions"].items(), key=lambda item: item[0]))
        worn = {key: field["colour"].value or NAMED_COLOURS.get(key.lower()) for key, field in fields.items()}
        colours = cycle([colour for colour in COLOURS if colour not in worn.values()] or COLOURS)
        emblems = cycle([e for e in EMBLEMS if all(f["emblem"].value != e for f in fields.values())] or EMBLEMS)
        factions, seen = {}, set()
        for key, field in fields.items():
            field.table("name", "colour", "emblem", "wild", "language", "treasury", "technologies", "energy")
            if not is_faction_id(key):
                field.wrong(_("A faction's id is up to 40 letters, digits and hyphens. Its name may be anything."))
            elif by_look(key) in seen:
                field.wrong(_("Another faction's id looks just like this one."))
            seen.add(by_look(key))
            factions[key] = Faction(
                key,
                field["name"].name() or Name(key),
                field["colour"].colour(NAMED_COLOURS.get(key.lower(), COLOURS[0]) if worn[key] else next(colours)),
                _emblem(field["emblem"]) if field["emblem"].given else next(emblems),
                field["wild"].flag(),
                field["language"].choice(LANGUAGES, "en") if field["language"].given else "",
            )
        return factions

    def _estate(self, field: Field) -> Estate:
        technologies = {one.text() for one in field["technologies"].each()}
        energy = field["energy"].number(0, most=self._rules.settings.most_energy)
        return Estate(field["treasury"].number(0, least=-LARGEST_NUMBER), tuple(sorted(technologies)), energy=energy)

    def _pairs(self, field: Field) -> tuple[Pair, ...]:
        pairs = set()
        for entry in field.each():
            named = [self._faction(one) for one in entry.each()]
            known = sorted(filter(None, named))
            if len(known) == len(set(known)) == 2 == len(named):
                pairs.add((known[0], known[1]))
            elif len(known) == len(named) and isinstance(entry.value, list):
                entry.wrong(_("A treaty names two different factions."))
        return tuple(sorted(pairs))

    def _counties(self) -> dict[str, County]:
        counties = {}
        for code in self._board.counties:
            sector = self._board.sectors[code]
            usual_fort = self._rules.settings.capital_fort if code in self._board.capitals else 0
            counties[code] = County(fort=usual_fort if sector.fort is None else sector.fort, ruler=sector.ruler)
        seen: set[str] = set()
        for key, field in self._root["counties"].items():
            field.table("holder", "fort", "ruler", "enterprises")
            found = self._sector(field.holding(key))
            if found in seen:
                field.wrong(_("This key or table is given twice."))
            elif found in counties:
                seen.add(found)
                counties[found] = County(
                    None if field["holder"].value == "" else self._faction(field["holder"]),
                    field["fort"].number(counties[found].fort),
                    field["ruler"].name() or counties[found].ruler,
                    self._read_enterprises(found, field["enterprises"]),
                )
            elif found:
                field.wrong(_("{sector} is a sea sector, not a county.", sector=found))
        return counties

    def _read_enterprises(self, county: str, table: Field) -> tuple[Enterprise, ...]:
        enterprises = []
        seen: set[str] = set()
        for number, (key, field) in enumerate(sorted(table.items(), key=lambda item: item[0]), start=1):
            name, kind, makes = Name(field.holding(key).text()), field, tuple[str, ...]()
            if isinstance(field.value, dict):
                field.table("kind", "ru", "makes")
                makes = tuple(one.choice(self._rules.operations, "attack") for one in field["makes"].each())
                name, kind = replace(name, ru=field["ru"].text()), field["kind"]
            spellings = {by_look("".join(words_of(spelling)) or spelling) for spelling in name.spellings}
            if not name.en or spellings & seen:
                field.wrong(_("An enterprise needs a name that no other in its county has."))
            seen |= spellings
            enterprises.append(
                Enterprise(f"{county}/{number}", name, kind.choice(get_args(EnterpriseKind), "other"), makes=makes)
            )
        return tuple(enterprises)

    def _units(self) -> dict[str, Unit]:
        codes, fields = Known(), dict(self._root["units"].items())
        units = {code: self._unit(code, field) for code, field in fields.items() if field.new_code(code, codes)}
        carried: dict[str, str] = {}
        for code, unit in units.items():
            field = fields[code]
            if not field["aboard"].given:
                continue
            fleet = field["aboard"].reference(codes, _("There is no unit “{typed}”.", typed="{typed}"))
            if fleet is None:
                continue
            if cause := self._why_not_aboard(unit, units[fleet], carried.get(fleet)):
                field["aboard"].wrong(cause)
            carried[fleet] = code
            units[code] = replace(unit, aboard=fleet, at=units[fleet].at)
        return units

    def _why_not_aboard(self, unit: Unit, fleet: Unit, other: str | None) -> str | None:
        if "load" not in self._rules.kinds[fleet.kind].may:
            return _("{unit} is not a fleet.", unit=fleet.code)
        if "embark" not in self._rules.kinds[unit.kind].may:
            return _("Only a land unit can be carried.")
        if other:
            return _("{fleet} already carries {unit}, and a fleet carries one unit.", fleet=fleet.code, unit=other)
        if unit.hidden:
            return _("A passenger cannot be hidden.")
        if unit.at and fleet.at and unit.at != fleet.at:
            return _("A passenger is where its fleet is, in {sector}. Leave out “at”.", sector=fleet.at)
        return None

    def _unit(self, code: str, field: Field) -> Unit:
        field.table(
            "faction",
            "kind",
            "strength",
            "at",
            "aboard",
            "hidden",
            "name",
            "owner",
            "standing",
            "route",
            "beyond_limits",
        )
        faction = self._faction(field["faction"].required()) or ""
        kind = field["kind"].choice(self._rules.kinds, "army")
        usual = self._rules.kinds[kind]
        is_free = faction not in self._factions or self._factions[faction].wild or field["beyond_limits"].flag()
        strength = field["strength"].number(usual.weakest, *(() if is_free else (usual.weakest, usual.strongest)))
        at = self._sector(field["at"] if field["aboard"].given else field["at"].required())
        kind_is_known = not field["kind"].given or by_look(field["kind"].text()) == kind
        if at and kind_is_known and not field["aboard"].given and self._board.is_sea(at) != (usual.travels == "sea"):
            field["at"].wrong(
                _("A fleet cannot stand in a county.")
                if usual.travels == "sea"
                else _("A land unit can be at sea only aboard a fleet.")
            )
        hidden = field["hidden"].flag()
        return Unit(code, faction, kind, strength, at or "", hidden, None, field["name"].name(), field["owner"].name())

    def _cards(self) -> dict[str, OperationCard]:
        serials, cards = Known(), {}
        for key, field in self._root["cards"].items():
            field.table("faction", "operation", "spent", "owners", "bonuses", "outlives")
            if field.new_code(serial := key.removeprefix("#"), serials):
                cards[serial] = OperationCard(
                    self._faction(field["faction"].required()) or "",
                    field["operation"].required().choice(self._rules.operations | self._rules.abilities, "attack"),
                    field["spent"].flag(),
                )
        return cards
