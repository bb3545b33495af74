"""Gives knitted regions their names, kinds, provinces and codes."""

import re
from collections.abc import Sequence
from dataclasses import replace

import shapely

from voevoda.base.checked_fields import LONGEST_NAME, Field
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _
from voevoda.maps.edit.attributes import recolour
from voevoda.maps.edit.sector_codes import letters, renamed, suggested_codes
from voevoda.maps.formats.regions import Choices, Region, Survey
from voevoda.maps.model.board import Province, Sector
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.shapes import extent_of

_NAMES = (
    r"name|название|имя",
    r"name_?(en|ru|\d)|nom|nombre|data-name|aria-label|title|label|text",
    r".*name.*|shapename",
    "id",
    "class",
)
_PROVINCES = r"province|провинция", r"state|kingdom|region|регион|country|страна"


def _values(survey: Survey, field: str) -> list[str]:
    return [value for region in survey.regions if (value := region.fields.get(field, "").strip())]


def _found(survey: Survey, chosen: str, source: object) -> str:
    fields = survey.fields
    field = chosen if chosen in fields else next((one for one in fields if one.lower() == chosen.lower()), None)
    if field is None and chosen:
        known = excerpt(", ".join(fields), 400) or "—"
        cause = _(
            "{file}: there is no field “{name}”. Its fields: {fields}.", file=source, name=excerpt(chosen), fields=known
        )
        raise RefusalError(cause)
    return field or ""


def settled(choices: Choices, survey: Survey, source: object) -> Choices:
    """With the program's own choice wherever the master has made none."""
    counties = sum(not region.sea for region in survey.regions)

    values = {field: _values(survey, field) for field in survey.fields}

    def best(patterns: Sequence[str], fit: set[str]) -> str:
        found = (one for pattern in patterns for one in values if re.fullmatch(pattern, one, re.IGNORECASE))
        return next((one for one in found if one in fit), "")

    naming = {field for field, own in values.items() if len(set(own)) > 0.5 * counties}
    name = best(_NAMES, naming) or best(_NAMES[:1], {field for field, own in values.items() if own})
    grouping = {field for field, own in values.items() if 1 < len(set(own)) <= len(own) / 2}
    province = survey.province_field or best(_PROVINCES, grouping)
    return choices._replace(
        name_field=name if choices.name_field is None else _found(survey, choices.name_field, source),
        province_field=province if choices.province_field is None else _found(survey, choices.province_field, source),
        layer=survey.layer,
        lonlat=survey.lonlat,
        blue_is_sea=_blue_around(survey.regions) if choices.blue_is_sea is None else choices.blue_is_sea,
    )


def _blue_around(regions: Sequence[Region]) -> bool | None:
    """Whether most of the map's edge is blue. None if the map has no colours."""
    if not any(region.colour for region in regions):
        return None
    sheet = shapely.box(*extent_of(region.shape for region in regions))
    edge = sheet.buffer(-sheet.length / 2000).boundary
    blue = [edge.intersection(region.shape).length for region in regions if region.is_blue]
    return len(blue) < 0.7 * len(regions) and sum(blue) > 0.7 * edge.length


def _name(text: str) -> Name:
    return Name(Field(text[:LONGEST_NAME]).text())


def dress(plan: Plan, regions: dict[str, Region], choices: Choices) -> Plan:
    """The plan's sectors go by the keys of the regions, and come back with real codes."""
    keys, unused = dict[str, str](), letters()
    sectors, capitals = {}, {}
    for code, region in regions.items():
        sea = region.sea or bool(choices.blue_is_sea and region.is_blue)
        province = "" if sea else region.fields.get(choices.province_field or "", "").strip()
        if province and province not in keys:
            keys[province] = next(unused)
        # A drawing program gives a label only to what the artist has renamed.
        name = region.fields.get(
            choices.name_field or "", region.fields.get("id", "") * (choices.name_field == "label")
        )
        sectors[code] = Sector(code, sea, _name(name), keys.get(province))
        if region.capital:
            capitals[province] = code
    provinces = {key: Province(key, _name(name), "", capitals.get(name)) for name, key in keys.items()}
    plan = recolour(replace(plan, sectors=sectors, provinces=provinces))
    return renamed(plan, suggested_codes(plan, plan.sectors))
