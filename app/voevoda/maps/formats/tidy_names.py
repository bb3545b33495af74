"""Turns the ids of a drawing, such as "west_march", into names, such as "West March"."""

import re
from dataclasses import replace
from typing import TypeVar

from msgspec import structs

from voevoda.base.language import Name
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.model.board import Province, Sector
from voevoda.maps.model.editable_map import EditableMap

_Named = TypeVar("_Named", Sector, Province)

_SMALL_WORDS = ("of", "the", "and", "on", "upon", "de", "la", "von", "и", "на", "у", "за", "под")


def offer_tidy_names(world: EditableMap, choices: ImportChoices) -> tuple[EditableMap, ImportChoices]:
    """Settle the choice of tidy names, and tidy those of the sectors and the provinces if it is made."""
    names = [sector.name.en for sector in world.sectors.values()]
    names += [province.name.en for province in world.provinces.values()]
    if all(tidy_name(name) == name for name in names):
        return world, choices._replace(tidy_names=None)
    if choices.tidy_names:
        sectors = {code: _tidied(sector) for code, sector in world.sectors.items()}
        provinces = {key: _tidied(province) for key, province in world.provinces.items()}
        world = replace(world, sectors=sectors, provinces=provinces)
    return world, choices._replace(tidy_names=bool(choices.tidy_names))


def _tidied(part: _Named) -> _Named:
    return structs.replace(part, name=Name(tidy_name(part.name.en)))


def tidy_name(name: str) -> str:
    """Return a name with spaces and capitals. One that a person has plainly written is left as it is."""
    if " " in name or not re.search(r"[^\W\d_]{3}", name):
        return name
    # Illustrator writes a sign as "_x27_", and makes a repeated id unique with "_1_" or with a long number.
    text = re.sub(r"_\d{20,}_$|_\d+_$", "", name)
    text = re.sub(r"_x([2-7][0-9A-E]|[2-6]F)_", lambda code: chr(int(code[1], 16)), text)
    text = re.sub(r"(?<=[a-zа-яё]{3})(?=[A-ZА-ЯЁ][a-zа-яё])", " ", text)
    if text.islower() and "_" not in text:
        text = text.replace("-", " ")
    words = text.replace("_", " ").split()
    tidy = [word if index and word in _SMALL_WORDS else word[0].upper() + word[1:] for index, word in enumerate(words)]
    return " ".join(tidy) or name
