"""The rosters: a game's units, enterprises, operation cards, counties and people as tables of text."""

from collections.abc import Mapping
from typing import Literal

from voevoda.base.codes import in_code_order
from voevoda.base.language import Name, _
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.goods import goods_of
from voevoda.war.rules.model.people import Account, people_in_play
from voevoda.war.rules.model.state import Game
from voevoda.war.text.names import capitalised

Roster = Literal["units", "enterprises", "cards", "counties", "people"]
# The text in each column. The row of an enterprise, a county or a person also has its "id", which is not shown.
RosterRow = dict[str, str]

# What can be read from a sheet. People have a column for each resource besides.
COLUMNS: dict[Roster, tuple[str, ...]] = {
    "units": ("code", "faction", "kind", "strength", "at", "aboard", "hidden", "name", "owner"),
    "enterprises": ("county", "name", "kind", "owner", "income", "makes"),
    "cards": ("serial", "faction", "operation", "spent", "owner"),
    "counties": ("county", "holder", "ruler", "fort"),
    "people": ("person", "faction", "leader"),
}


def roster_titles() -> dict[str, str]:
    """Return what each roster is called, in the language in use."""
    return {
        "units": _("Units"),
        "enterprises": _("Enterprises"),
        "cards": _("Operations"),
        "counties": _("Counties"),
        "people": _("People of the game"),
    }


def purse_column(resource: str) -> str:
    """Return the key of the column that says how much of a resource is in a person's purse."""
    return f"purse.{resource}"


def readable_columns(roster: Roster, resources: Mapping[str, Name]) -> dict[str, str]:
    """Return the heading of every column that a roster may have, by the column's key."""
    headings = {column: column_heading(column) for column in COLUMNS[roster]}
    if roster == "people":
        headings |= {purse_column(key): capitalised(str(name)) for key, name in resources.items()}
    return headings


def shown_columns(game: Game, roster: Roster) -> dict[str, str]:
    """Return those of the `readable_columns` for which a game has a use."""
    headings = readable_columns(roster, game.rules.resources if game.rules.settings.has_purses else {})
    if roster in ("enterprises", "cards") and not people_in_play(game.state.people):
        del headings["owner"]
    if roster == "enterprises" and not has_own_economy(game):
        del headings["income"]
    return headings


def has_own_economy(game: Game) -> bool:
    """Return whether a game has purses, resources, or an enterprise with an income of its own."""
    if game.rules.has_resources or game.rules.settings.has_purses:
        return True
    counties = game.state.counties.values()
    return any(enterprise.income is not None for county in counties for enterprise in county.enterprises)


def describe_own_income(game: Game, enterprise: Enterprise) -> str:
    """Return an enterprise's own income as it is typed, or an empty text if it has its kind's."""
    return "" if enterprise.income is None else game.rules.describe_goods(goods_of(enterprise.income))


def column_heading(column: str) -> str:
    """Return what stands above a column, in the language in use."""
    headings = {
        "code": _("Code"),
        "faction": _("Faction"),
        "kind": _("Kind"),
        "strength": _("Strength"),
        "at": _("Place"),
        "aboard": _("Aboard"),
        "hidden": _("Hidden"),
        "name": _("Name"),
        "owner": _("Owner"),
        "county": _("County"),
        "makes": _("Makes"),
        "serial": _("Serial"),
        "operation": _("Operation"),
        "spent": _("Spent"),
        "income": _("Own income"),
        "holder": _("Holder"),
        "ruler": _("Ruler"),
        "fort": _("Fort"),
        "person": _("Person"),
        "leader": _("Is leader"),
    }
    return headings[column]


def rows_of(game: Game, roster: Roster) -> list[RosterRow]:
    """Return a roster's rows as the game now stands."""
    state = game.state
    match roster:
        case "units":
            return [_unit_row(game, code) for code in in_code_order(state.units)]
        case "cards":
            return [_card_row(game, serial) for serial in in_code_order(state.cards)]
        case "enterprises":
            return [
                _enterprise_row(game, code, enterprise)
                for code, county in state.counties.items()
                for enterprise in county.enterprises
            ]
        case "counties":
            return [_county_row(game, code) for code in in_code_order(state.counties)]
        case "people":
            rows = [_person_row(game, key) for key in people_in_play(state.people)]
            return sorted(rows, key=lambda row: (row["faction"].casefold(), row["person"].casefold()))


def _unit_row(game: Game, code: str) -> RosterRow:
    unit = game.state.units[code]
    return {
        "code": unit.code,
        "faction": str(game.state.factions[unit.faction].name),
        "kind": str(game.kind_of(unit).name),
        "strength": str(unit.strength),
        "at": unit.at,
        "aboard": unit.aboard or "",
        "hidden": _("yes") if unit.hidden else "",
        "name": str(unit.name),
        "owner": str(unit.owner),
    }


def _card_row(game: Game, serial: str) -> RosterRow:
    card = game.state.cards[serial]
    return {
        "serial": serial,
        "faction": str(game.state.factions[card.faction].name),
        "operation": str(game.rules.card(card.operation).name),
        "spent": _("yes") if card.spent else "",
        "owner": str(card.owner),
    }


def _enterprise_row(game: Game, county: str, enterprise: Enterprise) -> RosterRow:
    return {
        "county": county,
        "name": str(enterprise.name),
        "kind": str(game.rules.enterprises[enterprise.kind]),
        "makes": ", ".join(str(game.rules.card(key).name) for key in enterprise.makes),
        "owner": str(enterprise.owner),
        "income": describe_own_income(game, enterprise),
        "id": enterprise.id,
    }


def _county_row(game: Game, code: str) -> RosterRow:
    county = game.state.counties[code]
    name = game.board.sectors[code].name
    return {
        "county": f"{code} ({name!s})" if name else code,
        "holder": str(game.state.factions[county.holder].name) if county.holder else "",
        "ruler": str(county.ruler),
        "fort": str(county.fort or ""),
        "id": code,
    }


def _person_row(game: Game, key: str) -> RosterRow:
    person = game.state.people[key]
    goods = game.state.purse(Account(person.faction, key)).goods
    return {
        "person": str(person.name),
        "faction": str(game.state.factions[person.faction].name),
        "leader": _("yes") if person.leader else "",
        **{purse_column(resource): str(goods.get(resource, 0)) for resource in game.rules.resources},
        "id": key,
    }


def faction_of_row(game: Game, roster: Roster, row: RosterRow) -> str | None:
    """Return the faction whose thing a row of `rows_of` is about."""
    state = game.state
    match roster:
        case "units":
            return state.units[row["code"]].faction
        case "cards":
            return state.cards[row["serial"]].faction
        case "enterprises":
            return state.counties[row["county"]].holder
        case "counties":
            return state.counties[row["id"]].holder
        case "people":
            return state.people[row["id"]].faction
