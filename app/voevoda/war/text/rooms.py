"""Says how much room a faction's enterprises have for its units (E1)."""

from collections.abc import Mapping

from voevoda.base.language import _, ngettext
from voevoda.war.rules.model.facts import Room
from voevoda.war.rules.model.kinds import STANDARD_ENTERPRISES
from voevoda.war.text.names import Names


def describe_rooms(rooms: Mapping[str, Room], names: Names) -> str:
    """Return how many places are in use in each kind of enterprise, and how many units are left with none."""
    in_use = {
        kind: _("{count} of {total}", count=min(room.used, room.places), total=room.places)
        for kind, room in rooms.items()
        if room.places
    }
    if are_barracks_and_shipyards(rooms, names):
        sentences = _barracks_and_shipyards(in_use)
    else:
        sentences = [list_places_in_use(in_use, names)] if in_use else []
    for kind, room in rooms.items():
        if room.used > room.places:
            sentences.append(_describe_surplus(room.used - room.places, names.purchase(kind)))
    return " ".join(sentences)


def are_barracks_and_shipyards(rooms: Mapping[str, Room], names: Names) -> bool:
    """Return whether units are kept by just the printed game's two kinds of enterprise, under their usual names."""
    standard = {kind: STANDARD_ENTERPRISES[kind] for kind in ("barracks", "shipyard")}
    return {kind: names.rules.enterprises[kind] for kind in rooms} == standard


def list_places_in_use(in_use: Mapping[str, str], names: Names) -> str:
    """Return a sentence that names each kind of enterprise, with its "3 of 4"."""
    listed = "; ".join(f"{names.purchase(kind)} — {places}" for kind, places in in_use.items())
    return _("Places in use: {rooms}.", rooms=listed)


def _barracks_and_shipyards(in_use: Mapping[str, str]) -> list[str]:
    barracks = in_use.get("barracks")
    shipyards = in_use.get("shipyard")
    if barracks and shipyards:
        return [_("Barracks in use: {barracks}. Shipyards: {shipyards}.", barracks=barracks, shipyards=shipyards)]
    if barracks:
        return [_("Barracks in use: {barracks}. No shipyards.", barracks=barracks)]
    if shipyards:
        return [_("No barracks. Shipyards in use: {shipyards}.", shipyards=shipyards)]
    return [_("No barracks or shipyards.")]


def _describe_surplus(surplus: int, building: str) -> str:
    return ngettext(
        "{n} unit has no place ({building}).", "{n} units have no place ({building}).", surplus, building=building
    )
