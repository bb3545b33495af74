"""Reads what a scenario says of ability cards: its deck, the terms on which cards are held, and items."""

from pathlib import Path

from msgspec.structs import replace

from voevoda.base.checked_fields import Field, KnownSpellings
from voevoda.base.codes import in_code_order
from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.war.files.decks import SAMPLE_DECK, read_abilities, read_deck
from voevoda.war.files.scenario_state import read_sector, read_unit_code
from voevoda.war.rules.deeds.ability_deeds import problem_with_grant
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.facts import Item
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game, OperationCard


def read_scenario_deck(root: Field, rules: Rules, folder: Path) -> dict[str, Ability]:
    """Return the ability cards of the deck that a scenario names, and those that are written in it."""
    deck: dict[str, Ability] = {}
    if name := root["deck"].text().replace("\\", "/"):
        if path := _find_deck(name, folder):
            deck = read_deck(path, rules.operations)
        else:
            root["deck"].add_problem(_("There is no deck “{name}” beside the scenario.", name=excerpt(name)))
    return deck | read_abilities(root["abilities"], rules.operations | deck)


def _find_deck(name: str, folder: Path) -> Path | None:
    candidates = [folder / name]
    if name == "samples":
        candidates.append(SAMPLE_DECK)
    return next((path for path in candidates if path.is_file()), None)


def add_abilities(root: Field, game: Game) -> None:
    """Add the terms of ability cards, and the items, to a game that has been read without them."""
    units = KnownSpellings(game.state.units)
    _add_terms(root["cards"], game, units)
    _add_items(root["items"], game, units)


def _add_terms(table: Field, game: Game, units: KnownSpellings) -> None:
    for key, field in table.items():
        serial = key.removeprefix("#")
        card = game.state.cards.get(serial)
        if card is None:
            continue
        if card.operation not in game.rules.abilities:
            for term in ("owners", "bonuses", "outlives"):
                if field[term].is_given:
                    field[term].add_problem(_("Only an ability card has owners and bonuses."))
            continue
        if not game.rules.settings.abilities:
            field.add_problem(_("Ability cards are switched off. Add settings.abilities = true."))
        card = _with_terms(card, field, game.rules.abilities[card.operation], units)
        game.state.cards[serial] = card
        if card.spent:
            continue
        if problem := problem_with_grant(game, card):
            field.add_problem(problem)


def _with_terms(card: OperationCard, field: Field, ability: Ability, units: KnownSpellings) -> OperationCard:
    owners = [read_unit_code(owner, units) for owner in field["owners"].elements()]
    return replace(
        card,
        owners=tuple(in_code_order(set(filter(None, owners)))),
        bonuses=_read_bonuses(field["bonuses"], ability),
        outlives=field["outlives"].flag(),
    )


def _read_bonuses(field: Field, ability: Ability) -> tuple[str, ...]:
    """Return the keys of the bonuses that a list names, in either language."""
    key_by_name = {spelling: bonus.key for bonus in ability.bonuses for spelling in bonus.name.spellings}
    known_names = KnownSpellings(key_by_name)
    problem = _("The card has no bonus “{typed}”.", typed="{typed}")
    names = [entry.reference(known_names, problem) for entry in field.elements()]
    return tuple(key_by_name[name] for name in names if name)


def _add_items(table: Field, game: Game, units: KnownSpellings) -> None:
    sectors = KnownSpellings(game.board.sectors)
    codes = KnownSpellings()
    for code, field in table.items():
        field.table("name", "at", "bearer")
        if not game.rules.settings.abilities:
            field.add_problem(_("Ability cards are switched off. Add settings.abilities = true."))
        elif field["at"].is_given == field["bearer"].is_given:
            field.add_problem(_("An item has either a sector, “at”, or a unit, “bearer”."))
        bearer = read_unit_code(field["bearer"], units)
        sector = read_sector(field["at"], sectors)
        if bearer:
            sector = game.state.units[bearer].at
        if field.register_code(code, codes):
            game.state.items[code] = Item(field["name"].required().name(), sector or "", bearer)
