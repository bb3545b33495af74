"""Gives the sectors of an imported mesh their names, kinds, provinces and codes."""

from dataclasses import replace

from msgspec import structs

from voevoda.base.checked_fields import LONGEST_NAME, Field
from voevoda.base.language import Name, fold_by_look
from voevoda.maps.edit.attributes import recolour_provinces
from voevoda.maps.edit.sector_codes import as_a_page_is_read, province_letters, suggested_codes, with_codes_changed
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.regions import Region
from voevoda.maps.model.board import Province, Sector
from voevoda.maps.model.editable_map import EditableMap


def assign_attributes(world: EditableMap, regions: dict[str, Region], choices: ImportChoices) -> EditableMap:
    """Fill each sector in from the region that has its code for a key, and then give all of them real codes."""
    free_ids = province_letters()
    first_spellings: dict[str, str] = {}  # of each province's name, by its look
    province_ids: dict[str, str] = {}  # by the province's name
    capitals = {}  # by the province's name
    sectors = {}
    is_by_colour = choices.province_field == "colour" and world.backdrop is not None
    for code in as_a_page_is_read(world, regions) if is_by_colour else regions:
        region = regions[code]
        is_sea = region.sea or bool(choices.blue_is_sea and region.is_blue)
        written = "" if is_sea else _as_name(region.fields.get(choices.province_field or "", "")).en
        province_name = first_spellings.setdefault(fold_by_look(written), written)
        if province_name and province_name not in province_ids:
            province_ids[province_name] = next(free_ids)
        name = _name_of(region, choices.name_field or "")
        sectors[code] = Sector(code, is_sea, _as_name(name), province_ids.get(province_name))
        if region.capital:
            capitals[province_name] = code
    provinces = {
        province_id: Province(province_id, _as_name(name), colour="", capital=capitals.get(name))
        for name, province_id in province_ids.items()
    }
    if is_by_colour:
        provinces = {key: _named_after_a_county(province, sectors, regions) for key, province in provinces.items()}
    world = recolour_provinces(replace(world, sectors=sectors, provinces=provinces))
    return with_codes_changed(world, suggested_codes(world, world.sectors))


def _named_after_a_county(province: Province, sectors: dict[str, Sector], regions: dict[str, Region]) -> Province:
    """Return a province with its largest county for a capital and a name, since a colour's number is no name."""
    counties = [code for code, sector in sectors.items() if sector.province == province.id]
    largest = max(counties, key=lambda code: regions[code].shape.area)
    return structs.replace(province, name=sectors[largest].name, capital=largest)


def _name_of(region: Region, field: str) -> str:
    # A drawing program gives a label only to what the artist has renamed, and shows the id of anything else.
    if field == "label" and field not in region.fields:
        field = "id"
    return region.fields.get(field, "")


def _as_name(text: str) -> Name:
    """Cut a text to the length of a name, and make one tidy line of it."""
    return Name(Field(text[:LONGEST_NAME]).text())
