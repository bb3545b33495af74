"""Reads and writes ability cards in TOML, as a deck's file or as a part of a scenario, and merges decks."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from voevoda.base.checked_fields import Field
from voevoda.base.errors import RefusalError
from voevoda.base.factions import is_faction_id
from voevoda.base.language import Name, _, fold_by_look, words_of
from voevoda.base.paths import bundled_path
from voevoda.base.toml_file import TomlFile
from voevoda.base.writing import back_up_file, write_whole
from voevoda.war.rules.abilities.notation.card_text import read_card, write_card
from voevoda.war.rules.abilities.notation.scanner import NotationError
from voevoda.war.rules.deeds.ability_deeds import MOST_ABILITIES
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.operation_names import PRINTED_NAMES
from voevoda.war.rules.model.rules import Rules

SAMPLE_DECK = bundled_path("resources", "abilities", "deck.toml")


_LONGEST_KEY_STEM = 30  # which leaves room for a number after it


def read_deck(path: Path, others: Mapping[str, Ability] | None = None) -> dict[str, Ability]:
    """Read the ability cards of a deck's file, or of a scenario. None may be named like one of the others."""
    file = TomlFile(path)
    is_scenario = file.root["map"].is_given
    if not is_scenario:
        file.root.table("abilities")
    deck = read_abilities(file.root["abilities"].required(), others or {})
    file.refuse_if_problems()
    return deck


def read_abilities(table: Field, others: Mapping[str, Ability]) -> dict[str, Ability]:
    """Read a table of cards, whose keys and names must be unlike those of the others. Problems go to the field."""
    fields = list(table.items())
    if len(fields) > MOST_ABILITIES:
        table.add_problem(_("A deck holds up to {limit} cards.", limit=MOST_ABILITIES))
        return {}
    taken_keys = set(map(fold_by_look, others))
    # A deck that is older than these names of the operations may have a card that is called so.
    taken_names = _folded_names(others.values()) - set(map(fold_by_look, PRINTED_NAMES))
    deck = {}
    for key, field in fields:
        field.table("name", "text")
        name = field["name"].name() or Name(key)
        text = field["text"].required()
        if not is_faction_id(key):  # a card's key is spelt by the same rule
            field.add_problem(_("A card's key is up to 40 letters, digits and hyphens. Its name may be anything."))
        elif fold_by_look(key) in taken_keys or _is_taken(name, taken_names):
            field.add_problem(_("“{name}”: a card needs a name that no other has.", name=name))
        taken_keys.add(fold_by_look(key))
        taken_names.update(map(fold_by_look, name.spellings))
        if card := _read_card_text(name, text):
            deck[key] = card
    return deck


def _read_card_text(name: Name, text: Field) -> Ability | None:
    if not isinstance(text.value, str):
        text.text()  # this reports that text is needed
        return None
    try:
        return read_card(name, text.value)
    except NotationError as error:
        text.add_problem(str(error))
        return None


def _folded_names(cards: Iterable[Ability]) -> set[str]:
    return {fold_by_look(spelling) for card in cards for spelling in card.name.spellings}


def _is_taken(name: Name, folded_names: set[str]) -> bool:
    return any(fold_by_look(spelling) in folded_names for spelling in name.spellings)


def name_as_toml(name: Name) -> str | dict[str, str]:
    """Return a name as a file has it: one text, or a table of both languages."""
    return {"en": name.en, "ru": name.ru} if name.ru else name.en


def deck_table(deck: Mapping[str, Ability]) -> dict[str, object]:
    """Return the cards as the table `abilities` of a deck or a scenario."""
    return {key: {"name": name_as_toml(card.name), "text": write_card(card)} for key, card in deck.items()}


def write_deck(deck: Mapping[str, Ability], path: Path) -> None:
    """Write the cards as a deck's file. An earlier file of that name is kept aside."""
    import tomli_w  # reading a scenario has no need of it

    if path.suffix.lower() != ".toml":
        raise RefusalError(_("{file}: a deck's name ends in .toml.", file=path))
    data = tomli_w.dumps({"abilities": deck_table(deck)}, multiline_strings=True).encode()
    back_up_file(path, data)
    write_whole(path, data)


def new_card_key(name: Name, rules: Rules, also: Mapping[str, Ability] | None = None) -> str:
    """Make a key out of a name, unlike the key and the name of every card in the rules or in `also`."""
    cards = rules.operations | rules.abilities | dict(also or {})
    taken = set(map(fold_by_look, cards)) | _folded_names(cards.values())
    words = words_of(name.en or name.ru)
    stem = "-".join(words).lower()[:_LONGEST_KEY_STEM].lstrip("_") or "card"
    key = stem
    number = 1
    while fold_by_look(key) in taken:
        number += 1
        key = f"{stem}-{number}"
    return key


def cards_to_add(deck: Mapping[str, Ability], rules: Rules) -> dict[str, Ability]:
    """Return the cards of a deck that the rules do not have yet.

    No card takes the place of another: if its key or its name is taken, it gets a number.
    """
    added: dict[str, Ability] = {}
    for key, card in deck.items():
        existing = [*rules.operations.values(), *rules.abilities.values(), *added.values()]
        if card in existing:
            continue
        name = _free_name(card.name, _folded_names(existing))
        added[new_card_key(Name(key), rules, added)] = Ability(name, card.effects, card.tags, card.zone, card.bonuses)
    return added


def _free_name(wished: Name, folded_names: set[str]) -> Name:
    name = wished
    number = 1
    while _is_taken(name, folded_names):
        number += 1
        name = Name(en=f"{wished.en} {number}" if wished.en else "", ru=f"{wished.ru} {number}" if wished.ru else "")
    return name
