"""Reads a scenario's factions, and gives a colour and an emblem to those that have none."""

from collections.abc import Iterator, Mapping
from itertools import cycle

from voevoda.base.checked_fields import Field
from voevoda.base.factions import COLOURS, EMBLEMS, NAMED_COLOURS, Faction, is_faction_id, is_outline
from voevoda.base.language import LANGUAGES, Name, _, fold_by_look

_KEYS = ("name", "colour", "emblem", "wild", "language", "treasury", "stock", "technologies", "energy")


def read_factions(table: Field) -> dict[str, Faction]:
    """Return the factions by id. Problems go to the field."""
    # Sorted, so that the colours and emblems that are given out do not depend on the order of the file (T4).
    fields = dict(sorted(table.items(), key=lambda item: item[0]))
    spare_colours = _spare_colours(fields)
    spare_emblems = _spare_emblems(fields)
    factions = {}
    seen_ids = set()
    for key, field in fields.items():
        field.table(*_KEYS)
        if not is_faction_id(key):
            field.add_problem(_("A faction's id is up to 40 letters, digits and hyphens. Its name may be anything."))
        elif fold_by_look(key) in seen_ids:
            field.add_problem(_("Another faction's id looks just like this one."))
        seen_ids.add(fold_by_look(key))
        if _wished_colour(key, field):
            default_colour = NAMED_COLOURS.get(key.lower(), COLOURS[0])
        else:
            default_colour = next(spare_colours)
        factions[key] = Faction(
            id=key,
            name=field["name"].name() or Name(key),
            colour=field["colour"].colour(default_colour),
            emblem=_read_emblem(field["emblem"]) if field["emblem"].is_given else next(spare_emblems),
            wild=field["wild"].flag(),
            language=field["language"].choice(LANGUAGES, "en") if field["language"].is_given else "",
        )
    return factions


def _wished_colour(key: str, field: Field) -> object:
    """Return the colour that is written for a faction, still unchecked, or else the one that its id names."""
    return field["colour"].value or NAMED_COLOURS.get(key.lower())


def _spare_colours(fields: Mapping[str, Field]) -> Iterator[str]:
    taken = [str(_wished_colour(key, field)).lower() for key, field in fields.items()]
    spare = [colour for colour in COLOURS if colour not in taken]
    return cycle(spare or COLOURS)


def _spare_emblems(fields: Mapping[str, Field]) -> Iterator[str]:
    taken = [fold_by_look(str(field["emblem"].value)) for field in fields.values()]
    spare = [emblem for emblem in EMBLEMS if emblem not in taken]
    return cycle(spare or EMBLEMS)


def _read_emblem(field: Field) -> str:
    if isinstance(field.value, str) and is_outline(field.value):
        return field.value
    return field.choice(EMBLEMS, EMBLEMS[0])
