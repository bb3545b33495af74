"""The edits that several of the editor's tools, panels and menus offer. Each is one undo step."""

from collections.abc import Iterable
from dataclasses import replace

from msgspec import structs

from voevoda.base.language import _
from voevoda.map_editor.document import MapDocument
from voevoda.maps.edit import attributes, reshape
from voevoda.maps.edit.sector_codes import change_codes, suggested_codes
from voevoda.maps.edit.sector_table.columns import TableCell
from voevoda.maps.edit.sector_table.filling import apply_cells
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import BackgroundPicture, PictureLook


def delete_selection(document: MapDocument) -> None:
    """Delete the selected sectors, if there are any."""
    if document.selection:
        document.edit(_("Delete"), lambda map_: reshape.delete(map_, document.selection))


def merge_selection(document: MapDocument) -> None:
    """Merge the selected sectors into the first of them."""
    if document.selection:
        document.edit(_("Merge"), lambda map_: reshape.merge(map_, document.selection))


def set_sector_fields(document: MapDocument, title: str, codes: Iterable[str], **fields: object) -> None:
    """Set these fields of these sectors."""
    document.edit(title, lambda map_: attributes.set_sector_fields(map_, codes, **fields))


def suggest_codes(document: MapDocument, codes: Iterable[str]) -> None:
    """Give these sectors fresh codes. No other edit changes a code that the master has not typed."""

    def edit(map_: EditableMap) -> tuple[EditableMap, dict[str, str]]:
        new_codes = suggested_codes(map_, codes)
        return change_codes(map_, new_codes), new_codes

    document.edit(_("Suggest codes"), edit)


def fill_cells(document: MapDocument, title: str, cells: Iterable[TableCell]) -> bool:
    """Put typed text into cells of the table of sectors. Return False if it is refused."""
    return document.edit(title, lambda map_: apply_cells(map_, cells))


def add_province(document: MapDocument, counties: list[str]) -> None:
    """Make a new province of these counties. It becomes the one to paint with."""

    def edit(old_map: EditableMap) -> EditableMap:
        new_map, province = attributes.add_province(old_map)
        document.active_province = province
        return attributes.set_sector_fields(new_map, counties, province=province)

    document.edit(_("New province"), edit)


def set_picture(document: MapDocument, backdrop: BackgroundPicture | None, notice: str = "") -> None:
    """Give the map this picture or, with None, take its picture away."""
    document.edit(_("Picture"), lambda map_: replace(map_, backdrop=backdrop), notice)


def lay_picture(document: MapDocument, backdrop: BackgroundPicture) -> None:
    """Lay a new picture under the map. The first under a drawn map becomes its look, and a later one is as the last."""
    map_ = document.editable_map
    first_look = PictureLook() if map_.sectors else None
    set_picture(document, structs.replace(backdrop, look=map_.backdrop.look if map_.backdrop else first_look))
