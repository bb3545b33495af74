"""Tells a province that the table's cells rename from one whose counties they move elsewhere."""

from collections import Counter
from collections.abc import Mapping

from voevoda.base.language import Name, fold_by_look
from voevoda.maps.model.editable_map import EditableMap


def province_ids_by_look(world: EditableMap) -> dict[str, str]:
    """Return the province that each folded text means. One may be given by its id or by its name, and a name wins."""
    ids = {fold_by_look(province_id): province_id for province_id in world.provinces}
    for province_id, province in world.provinces.items():
        for spelling in province.name.spellings:
            ids[fold_by_look(spelling)] = province_id
    return ids


def renamed_provinces(world: EditableMap, typed: Mapping[str, str]) -> dict[str, Name]:
    """Return the new name of each province that is renamed. `typed` has the text in each county's province cell.

    A province that would be left with no counties takes the name that most of them are given, unless another
    province keeps that name. So it keeps its capital, its colour and its letter.
    """
    ids = province_ids_by_look(world)
    names = {fold_by_look(text): Name(text) for text in reversed(list(typed.values()))}  # the first spelling counts
    for province in world.provinces.values():
        names |= {fold_by_look(spelling): province.name for spelling in province.name.spellings}
    # A province's id names that province, and is no new name for another.
    bare_ids = {look for look, key in ids.items() if names.get(look) != world.provinces[key].name}
    claims = [(key, look) for key, look in _claims(world, typed, ids) if look not in bare_ids]
    while True:
        looks = _grant(claims)
        # A name that is in use is free only if its province is renamed too, as when two swap their names.
        refused = {look for look in looks.values() if look in ids and ids[look] not in looks}
        if not refused:
            return {key: names[look] for key, look in looks.items()}
        claims = [(key, look) for key, look in claims if look not in refused]


def _claims(world: EditableMap, typed: Mapping[str, str], ids: Mapping[str, str]) -> list[tuple[str, str]]:
    """Return each province that all its counties leave, with each folded name that they go to. The best is first."""
    votes: Counter[tuple[str, str]] = Counter()
    for key, counties in world.counties_of.items():
        if not all(code in typed for code in counties):
            continue
        province = world.provinces[key]
        if any(
            typed[code] in province.name.spellings or ids.get(fold_by_look(typed[code])) == key for code in counties
        ):
            continue
        # The capital is counted first, so that it settles a tie.
        for code in sorted(counties, key=lambda code: code != province.capital):
            if typed[code]:
                votes[key, fold_by_look(typed[code])] += 1
    return [claim for claim, _count in votes.most_common()]


def _grant(claims: list[tuple[str, str]]) -> dict[str, str]:
    """Return a folded name for each province that can have one. No name is given twice."""
    looks: dict[str, str] = {}
    taken = set()
    for key, look in claims:
        if key not in looks and look not in taken:
            looks[key] = look
            taken.add(look)
    return looks
