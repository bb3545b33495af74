"""Makes the choices about an import that the master has left to the program."""

import re
from collections.abc import Iterable, Sequence

import shapely

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.regions import FileContents, Region
from voevoda.maps.model.shapes import extent_of

# Patterns for what files call these fields, the likeliest first.
_SURE_NAME_FIELD = r"name|название|имя"
_NAME_FIELDS = (
    _SURE_NAME_FIELD,
    r"name_?(en|ru|\d)|nom|nombre|data-name|aria-label|title|label|text",
    r".*name.*|shapename|(назв|наим|nazv|naim).*",
    "id",
    "class",
    "description",  # Yandex's map constructor has no other
)
_PROVINCE_FIELDS = (r"province|провинция", r"state|kingdom|region|регион|country|страна", "folder")


def with_defaults(choices: ImportChoices, contents: FileContents, source: object) -> ImportChoices:
    """Return the choices with every one of them made. A chosen field that the file lacks is refused."""
    values = {field: _values_of(field, contents.regions) for field in contents.field_samples()}
    if choices.name_field is None:
        counties = len([region for region in contents.regions if not region.sea])
        name_field = _guess_name_field(values, counties)
    else:
        name_field = _find_field(choices.name_field, list(values), source)
    if choices.province_field is None:
        province_field = contents.province_field or _guess_province_field(values)
    else:
        province_field = _find_field(choices.province_field, list(values), source)
    return choices._replace(
        name_field=name_field,
        province_field=province_field,
        layer=contents.layer,
        lonlat=contents.lonlat,
        blue_is_sea=_is_blue_sea(choices, contents),
    )


def _is_blue_sea(choices: ImportChoices, contents: FileContents) -> bool | None:
    if contents.knows_its_seas:
        return None
    return _has_blue_edge(contents.regions) if choices.blue_is_sea is None else choices.blue_is_sea


def _values_of(field: str, regions: Iterable[Region]) -> list[str]:
    """Return what the regions have in a field, leaving out the blanks."""
    values = (region.fields.get(field, "").strip() for region in regions)
    return [value for value in values if value]


def _guess_name_field(values: dict[str, list[str]], counties: int) -> str:
    """Prefer a field whose values mostly differ. Failing that, take one that is plainly called a name."""
    varied = [field for field in values if len(set(values[field])) > 0.5 * counties]
    filled = [field for field in values if values[field]]
    return _first_match(_NAME_FIELDS, varied) or _first_match([_SURE_NAME_FIELD], filled)


def _guess_province_field(values: dict[str, list[str]]) -> str:
    """Take a field that divides the regions into several groups, with two or more in a group on average."""
    grouping = [field for field in values if 1 < len(set(values[field])) <= len(values[field]) / 2]
    return _first_match(_PROVINCE_FIELDS, grouping)


def _first_match(patterns: Iterable[str], fields: Sequence[str]) -> str:
    for pattern in patterns:
        for field in fields:
            if re.fullmatch(pattern, field, re.IGNORECASE):
                return field
    return ""


def _find_field(chosen: str, fields: Sequence[str], source: object) -> str:
    """Return the file's own spelling of a chosen field, which may be in another letter case."""
    if not chosen or chosen in fields:
        return chosen
    for field in fields:
        if field.lower() == chosen.lower():
            return field
    known = excerpt(", ".join(fields), 400) or "—"
    raise RefusalError(
        _("{file}: there is no field “{name}”. Its fields: {fields}.", file=source, name=excerpt(chosen), fields=known)
    )


def _has_blue_edge(regions: Sequence[Region]) -> bool | None:
    """Return whether most of the map's edge is blue though most regions are not, or None if it has no colours."""
    if not any(region.colour for region in regions):
        return None
    sheet = shapely.box(*extent_of(region.shape for region in regions))
    edge = sheet.buffer(-sheet.length / 2000).boundary  # just inside, so that it runs through the regions
    blue_lengths = [edge.intersection(region.shape).length for region in regions if region.is_blue]
    return len(blue_lengths) < 0.7 * len(regions) and sum(blue_lengths) > 0.7 * edge.length
