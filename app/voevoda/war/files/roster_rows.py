"""The rosters: a game's units, enterprises and operation cards as tables of text."""

from typing import Literal

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.state import Game

Roster = Literal["units", "enterprises", "cards"]
# The text in each column. An enterprise's row also has its "id", which is not shown.
RosterRow = dict[str, str]

COLUMNS: dict[Roster, tuple[str, ...]] = {
    "units": ("code", "faction", "kind", "strength", "at", "aboard", "hidden", "name", "owner"),
    "enterprises": ("county", "name", "kind", "makes"),
    "cards": ("serial", "faction", "operation", "spent"),
}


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
    }


def _enterprise_row(game: Game, county: str, enterprise: Enterprise) -> RosterRow:
    return {
        "county": county,
        "name": str(enterprise.name),
        "kind": str(game.rules.enterprises[enterprise.kind]),
        "makes": ", ".join(str(game.rules.card(key).name) for key in enterprise.makes),
        "id": enterprise.id,
    }
