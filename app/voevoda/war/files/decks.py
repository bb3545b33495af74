"""Ability cards in TOML: a deck's file, and their part of a scenario."""

from collections.abc import Mapping
from pathlib import Path

from voevoda.base.bundled import bundled
from voevoda.base.checked_fields import Field
from voevoda.base.errors import RefusalError
from voevoda.base.factions import is_faction_id
from voevoda.base.files import keep_aside, write_whole
from voevoda.base.language import Name, _, by_look, words_of
from voevoda.base.toml_file import TomlFile
from voevoda.war.rules.abilities.notation.card_text import read_card, write_card
from voevoda.war.rules.abilities.notation.scanner import NotationError
from voevoda.war.rules.deeds.grants import MOST_ABILITIES
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.rules import Rules

SAMPLE_DECK = bundled("resources", "abilities", "deck.toml")
SAMPLE_SCENARIO = bundled("resources", "abilities", "scenario.toml")


def read_abilities(table: Field, others: Mapping[str, Ability]) -> dict[str, Ability]:
    """Their keys and names must be unlike those of the others."""
    fields, deck = list(table.items()), {}
    if len(fields) > MOST_ABILITIES:
        table.wrong(_("A deck holds up to {limit} cards.", limit=MOST_ABILITIES))
        return {}
    keys, names = set(map(by_look, others)), {by_look(text) for one in others.values() for text in one.name.spellings}
    for key, field in fields:
        name, text = field.table("name", "text")["name"].name() or Name(key), field["text"].required()
        if not is_faction_id(key):
            field.wrong(_("A card's key is up to 40 letters, digits and hyphens. Its name may be anything."))
        elif by_look(key) in keys or not names.isdisjoint(map(by_look, name.spellings)):
            field.wrong(_("“{name}”: a card needs a name that no other has.", name=name))
        keys.add(by_look(key))
        names.update(map(by_look, name.spellings))
        try:
            if isinstance(text.value, str):
                deck[key] = read_card(name, text.value)
            else:
                text.text()
        except NotationError as error:
            text.wrong(str(error))
    return deck


def read_deck(path: Path, others: Mapping[str, Ability] | None = None) -> dict[str, Ability]:
    """A scenario's cards can be read as a deck too."""
    file = TomlFile(path)
    if not file.root["map"].given:
        file.root.table("abilities")
    deck = read_abilities(file.root["abilities"].required(), others or {})
    file.refuse_if_wrong()
    return deck


def deck_table(deck: Mapping[str, Ability]) -> dict[str, object]:
    def name(one: Name) -> object:
        return {"en": one.en, "ru": one.ru} if one.ru else one.en

    return {key: {"name": name(one.name), "text": write_card(one)} for key, one in deck.items()}


def write_deck(deck: Mapping[str, Ability], path: Path) -> None:
    """An earlier file of that name is kept aside."""
    import tomli_w

    if path.suffix.lower() != ".toml":
        raise RefusalError(_("{file}: a deck's name ends in .toml.", file=path))
    data = tomli_w.dumps({"abilities": deck_table(deck)}, multiline_strings=True).encode()
    keep_aside(path, data)
    write_whole(path, data)


def fresh_key(name: Name, rules: Rules, also: Mapping[str, Ability] | None = None) -> str:
    cards = rules.operations | rules.abilities | dict(also or {})
    taken = {by_look(text) for key, one in cards.items() for text in (key, *one.name.spellings)}
    stem = "-".join(words_of(name.en or name.ru)).lower()[:30].lstrip("_") or "card"
    keys = (stem + f"-{n}" * (n > 1) for n in range(1, len(taken) + 2))
    return next(key for key in keys if by_look(key) not in taken)


def merged(deck: Mapping[str, Ability], rules: Rules) -> dict[str, Ability]:
    """Those of a deck that the rules do not have yet. None takes the place of another: it gets a number instead."""
    added: dict[str, Ability] = {}
    for key, ability in deck.items():
        cards = [*rules.operations.values(), *rules.abilities.values(), *added.values()]
        if ability in cards:
            continue
        taken = {by_look(text) for one in cards for text in one.name.spellings}
        names = (
            Name(*(text and text + f" {n}" * (n > 1) for text in (ability.name.en, ability.name.ru)))
            for n in range(1, len(taken) + 2)
        )
        name = next(one for one in names if taken.isdisjoint(map(by_look, one.spellings)))
        made = Ability(name, ability.effects, ability.tags, ability.zone, ability.bonuses)
        added[fresh_key(Name(key), rules, added)] = made
    return added
