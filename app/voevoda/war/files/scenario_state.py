"""Reads a scenario's opening state: treaties, estates, people, units, counties and operation cards."""

from msgspec.structs import replace

from voevoda.base.checked_fields import LARGEST_NUMBER, Field, KnownSpellings
from voevoda.base.factions import FactionPair
from voevoda.base.language import Name, _, fold_by_look, words_of
from voevoda.maps.model.board import Board
from voevoda.war.files.amounts import read_amount, read_stock
from voevoda.war.files.operation_keys import read_operation_key, technology_key
from voevoda.war.files.scenario_factions import read_factions
from voevoda.war.files.scenario_people import PeopleReader
from voevoda.war.rules.model.enrolment import everyone_named
from voevoda.war.rules.model.facts import Enterprise, StandingOrder
from voevoda.war.rules.model.kinds import USUAL_KIND, Kind, UnitKind
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import County, Estate, OperationCard, State, Unit

_UNIT_KEYS = (
    "faction", "kind", "strength", "at", "aboard", "hidden", "name", "owner", "standing", "route", "beyond_limits",
)  # fmt: skip


def read_state(root: Field, board: Board, rules: Rules, default_title: str) -> State:
    """Return the state at turn 1, without its items and the terms of its ability cards. Problems go to the field."""
    return _StateReader(root, board, rules).read(default_title)


def read_sector(field: Field, sectors: KnownSpellings) -> str | None:
    """Return the code of the sector that a field names, if it names one."""
    return field.reference(sectors, _("There is no sector “{typed}”.", typed="{typed}"))


def read_unit_code(field: Field, units: KnownSpellings) -> str | None:
    """Return the code of the unit that a field names, if it names one."""
    return field.reference(units, _("There is no unit “{typed}”.", typed="{typed}"))


class _StateReader:
    """Reads the tables of a scenario that refer to its map, its rules and its factions."""

    def __init__(self, root: Field, board: Board, rules: Rules) -> None:
        self._root = root
        self._board = board
        self._rules = rules
        self._sector_codes = KnownSpellings(board.sectors)
        self._factions = read_factions(root["factions"])
        self._faction_ids = KnownSpellings(self._factions)
        self._people = PeopleReader(root["people"], self._factions, rules)

    def read(self, default_title: str) -> State:
        title = self._root["title"].name() or Name(default_title)
        peace = self._read_treaties(self._root["peace"])
        alliances = self._read_treaties(self._root["alliances"])
        estates = {key: self._read_estate(self._root["factions"][key]) for key in self._factions}
        units = self._read_units()
        standing = self._read_standing_orders(units)
        state = State(
            title=title,
            turn=1,
            factions=self._factions,
            estates=estates,
            units=units,
            counties=self._read_counties(),
            cards=self._read_cards(),
            peace=peace,
            alliances=alliances,
            standing=standing,
            purses=self._people.purses,
        )
        state.people = dict(sorted(everyone_named(state, self._people.people, rulers_of=state.counties).items()))
        return state

    def _read_faction(self, field: Field) -> str | None:
        return field.reference(self._faction_ids, _("There is no faction “{typed}”.", typed="{typed}"))

    def _read_sector(self, field: Field) -> str | None:
        return read_sector(field, self._sector_codes)

    def _read_treaties(self, field: Field) -> tuple[FactionPair, ...]:
        pairs = set()
        for treaty in field.elements():
            named = [self._read_faction(party) for party in treaty.elements()]
            parties = sorted(filter(None, named))
            if len(parties) < len(named):
                continue  # the faction that is unknown has been reported
            if len(parties) == 2 and parties[0] != parties[1]:
                pairs.add((parties[0], parties[1]))
            elif isinstance(treaty.value, list):
                treaty.add_problem(_("A treaty names two different factions."))
        return tuple(sorted(pairs))

    def _read_estate(self, faction: Field) -> Estate:
        names = [technology.text() for technology in faction["technologies"].elements()]
        technologies = {technology_key(name, self._rules) for name in names}
        energy = faction["energy"].whole_number(0, most=self._rules.settings.most_energy)
        treasury = faction["treasury"].whole_number(0, least=-LARGEST_NUMBER)
        stock = read_stock(faction["stock"], self._rules.resources)
        return Estate(treasury=treasury, technologies=tuple(sorted(technologies)), energy=energy, stock=stock)

    def _read_units(self) -> dict[str, Unit]:
        fields = dict(self._root["units"].items())
        codes = KnownSpellings()
        units = {}
        for code, field in fields.items():
            if field.register_code(code, codes):
                units[code] = self._read_unit(code, field)
        self._put_passengers_aboard(units, fields, codes)
        return units

    def _read_unit(self, code: str, field: Field) -> Unit:
        """Read a unit, leaving out the fleet that carries it, which may be further down the file."""
        field.table(*_UNIT_KEYS)
        faction = self._read_faction(field["faction"].required()) or ""
        kind = field["kind"].choice(self._rules.kinds, USUAL_KIND)
        return Unit(
            code=code,
            faction=faction,
            kind=kind,
            strength=self._read_strength(field, faction, self._rules.kinds[kind]),
            at=self._read_place(field, kind) or "",
            hidden=field["hidden"].flag(),
            name=field["name"].name(),
            owner=self._people.read_owner(field["owner"], faction),
        )

    def _read_strength(self, unit: Field, faction: str, limits: Kind) -> int:
        is_unlimited = faction not in self._factions or self._factions[faction].wild or unit["beyond_limits"].flag()
        if is_unlimited:
            return unit["strength"].whole_number(limits.weakest)
        return unit["strength"].whole_number(limits.weakest, least=limits.weakest, most=limits.strongest)

    def _read_place(self, unit: Field, kind: UnitKind) -> str | None:
        is_passenger = unit["aboard"].is_given
        sector = self._read_sector(unit["at"] if is_passenger else unit["at"].required())
        # A misspelt kind is read as the usual one, and that must not cause a second problem.
        is_kind_known = not unit["kind"].is_given or fold_by_look(unit["kind"].text()) == fold_by_look(kind)
        traits = self._rules.kinds[kind]
        if sector and is_kind_known and not is_passenger and not traits.can_stand(at_sea=self._board.is_sea(sector)):
            if traits.travels == "sea":
                unit["at"].add_problem(_("A fleet cannot stand in a county."))
            else:
                unit["at"].add_problem(_("A land unit can be at sea only aboard a fleet."))
        return sector

    def _put_passengers_aboard(self, units: dict[str, Unit], fields: dict[str, Field], codes: KnownSpellings) -> None:
        passenger_by_fleet: dict[str, str] = {}
        for code, unit in units.items():
            aboard = fields[code]["aboard"]
            fleet = read_unit_code(aboard, codes) if aboard.is_given else None
            if fleet is None:
                continue
            if problem := self._boarding_problem(unit, units[fleet], passenger_by_fleet.get(fleet)):
                aboard.add_problem(problem)
            passenger_by_fleet[fleet] = code
            units[code] = replace(unit, aboard=fleet, at=units[fleet].at)

    def _boarding_problem(self, unit: Unit, fleet: Unit, other_passenger: str | None) -> str | None:
        if "load" not in self._rules.kinds[fleet.kind].may:
            return _("{unit} is not a fleet.", unit=fleet.code)
        if "embark" not in self._rules.kinds[unit.kind].may:
            return _("Only a land unit can be carried.")
        if other_passenger:
            return _(
                "{fleet} already carries {unit}, and a fleet carries one unit.", fleet=fleet.code, unit=other_passenger
            )
        if unit.hidden:
            return _("A passenger cannot be hidden.")
        if unit.at and fleet.at and unit.at != fleet.at:
            return _("A passenger is where its fleet is, in {sector}. Leave out “at”.", sector=fleet.at)
        return None

    def _read_standing_orders(self, units: dict[str, Unit]) -> dict[str, StandingOrder]:
        orders = {}
        for code in units:
            field = self._root["units"][code]
            if field["standing"].is_given:
                stops = [self._read_sector(stop) for stop in field["route"].elements()]
                route = tuple(filter(None, stops))
                orders[code] = StandingOrder(field["standing"].choice(("hold", "patrol", "raid"), "hold"), route)
        return orders

    def _read_counties(self) -> dict[str, County]:
        counties = {code: county_as_drawn(self._board, self._rules, code) for code in self._board.counties}
        seen: set[str] = set()
        for key, field in self._root["counties"].items():
            field.table("holder", "fort", "ruler", "enterprises")
            code = self._read_sector(field.with_value(key))
            if code in seen:
                field.add_problem(_("This key or table is given twice."))
            elif code in counties:
                seen.add(code)
                counties[code] = self._read_county(code, field, default=counties[code])
            elif code:
                field.add_problem(_("{sector} is a sea sector, not a county.", sector=code))
        return counties

    def _read_county(self, code: str, field: Field, default: County) -> County:
        holder = None if field["holder"].value == "" else self._read_faction(field["holder"])
        return County(
            holder=holder,
            fort=field["fort"].whole_number(default.fort),
            ruler=self._people.read_ruler(field["ruler"], holder) or default.ruler,
            enterprises=self._read_enterprises(code, holder, field["enterprises"]),
        )

    def _read_enterprises(self, county: str, holder: str | None, table: Field) -> tuple[Enterprise, ...]:
        """Read a county's enterprises. The key is each one's name, and the value is its kind or a table."""
        enterprises = []
        seen_spellings: set[str] = set()
        for number, (key, field) in enumerate(sorted(table.items(), key=lambda item: item[0]), start=1):
            name = Name(field.with_value(key).text())
            kind_field = field
            makes: tuple[str, ...] = ()
            if isinstance(field.value, dict):
                field.table("kind", "ru", "makes", "owner", "income")
                makes = tuple(read_operation_key(entry, self._rules.operations) for entry in field["makes"].elements())
                name = replace(name, ru=field["ru"].text())
                kind_field = field["kind"]
            spellings = {fold_by_look("".join(words_of(spelling)) or spelling) for spelling in name.spellings}
            if not name.en or spellings & seen_spellings:
                field.add_problem(_("An enterprise needs a name that no other in its county has."))
            seen_spellings |= spellings
            kind = kind_field.choice(self._rules.enterprises, "other")
            enterprise = Enterprise(f"{county}/{number}", name, kind, makes=makes)
            enterprises.append(self._with_owner_and_income(enterprise, holder, field))
        return tuple(enterprises)

    def _with_owner_and_income(self, enterprise: Enterprise, holder: str | None, field: Field) -> Enterprise:
        owner = self._people.read_owner(field["owner"], holder)
        if owner and not holder:
            field["owner"].add_problem(_("An enterprise can have an owner only in a county that a faction holds."))
        has_own_income = field["income"].is_given
        income = read_amount(field["income"], self._rules.resources, may_take=True) if has_own_income else None
        return replace(enterprise, owner=owner, income=income)

    def _read_cards(self) -> dict[str, OperationCard]:
        serials = KnownSpellings()
        operations = self._rules.operations | self._rules.abilities
        cards = {}
        for key, field in self._root["cards"].items():
            field.table("faction", "operation", "spent", "owner", "owners", "bonuses", "outlives")
            serial = key.removeprefix("#")
            if field.register_code(serial, serials):
                faction = self._read_faction(field["faction"].required()) or ""
                cards[serial] = OperationCard(
                    faction=faction,
                    operation=read_operation_key(field["operation"].required(), operations),
                    spent=field["spent"].flag(),
                    owner=self._people.read_owner(field["owner"], faction),
                )
        return cards


def county_as_drawn(board: Board, rules: Rules, code: str) -> County:
    """Return a county with no holder, and with the fort and the ruler that the map gives it (M2)."""
    sector = board.sectors[code]
    usual_fort = rules.settings.capital_fort if code in board.capitals else 0
    return County(fort=usual_fort if sector.fort is None else sector.fort, ruler=sector.ruler)
