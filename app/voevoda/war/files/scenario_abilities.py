"""What a scenario says of items, and of who holds ability cards."""

from pathlib import Path

from msgspec.structs import replace

from voevoda.base.checked_fields import Field, Known
from voevoda.base.codes import in_code_order
from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.war.files.decks import SAMPLE_DECK, read_abilities, read_deck
from voevoda.war.rules.deeds.grants import wrong_with_grant
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.facts import Item
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game


def read_scenario_deck(root: Field, rules: Rules, folder: Path) -> dict[str, Ability]:
    deck: dict[str, Ability] = {}
    if name := root["deck"].text().replace("\\", "/"):
        if path := next((one for one in (folder / name, *[SAMPLE_DECK] * (name == "samples")) if one.is_file()), None):
            deck = read_deck(path, rules.operations)
        else:
            root["deck"].wrong(_("There is no deck “{name}” beside the scenario.", name=excerpt(name)))
    return deck | read_abilities(root["abilities"], rules.operations | deck)


def add_abilities(root: Field, game: Game) -> None:
    """To a game that has been read without them."""
    state, units = game.state, Known(game.state.units)
    no_unit = _("There is no unit “{typed}”.", typed="{typed}")
    for key, field in root["cards"].items():
        if (card := state.cards.get(serial := key.removeprefix("#"))) is None:
            continue
        if card.operation not in game.rules.abilities:
            for term in (field[one] for one in ("owners", "bonuses", "outlives") if field[one].given):
                term.wrong(_("Only an ability card has owners and bonuses."))
            continue
        if not game.rules.settings.abilities:
            field.wrong(_("Ability cards are switched off. Add settings.abilities = true."))
        owners = {code for one in field["owners"].each() if (code := one.reference(units, no_unit))}
        keys = {text: one.key for one in game.rules.abilities[card.operation].bonuses for text in one.name.spellings}
        no_bonus = _("The card has no bonus “{typed}”.", typed="{typed}")
        bonuses = (keys[name] for one in field["bonuses"].each() if (name := one.reference(Known(keys), no_bonus)))
        card = state.cards[serial] = replace(
            card, owners=tuple(in_code_order(owners)), bonuses=tuple(bonuses), outlives=field["outlives"].flag()
        )
        if not card.spent and (cause := wrong_with_grant(game, card)):
            field.wrong(cause)
    _add_items(root["items"], game)


def _add_items(table: Field, game: Game) -> None:
    state, sectors, units = game.state, Known(game.board.sectors), Known(game.state.units)
    codes = Known()
    for code, field in table.items():
        field.table("name", "at", "bearer")
        if not game.rules.settings.abilities:
            field.wrong(_("Ability cards are switched off. Add settings.abilities = true."))
        elif field["at"].given == field["bearer"].given:
            field.wrong(_("An item has either a sector, “at”, or a unit, “bearer”."))
        bearer = field["bearer"].reference(units, _("There is no unit “{typed}”.", typed="{typed}"))
        at = field["at"].reference(sectors, _("There is no sector “{typed}”.", typed="{typed}"))
        if field.new_code(code, codes):
            state.items[code] = Item(
                field["name"].required().name(), state.units[bearer].at if bearer else at or "", bearer
            )
