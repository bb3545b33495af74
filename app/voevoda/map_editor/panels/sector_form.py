"""The form that edits the selected sectors."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from voevoda.base.language import _
from voevoda.map_editor.commands import delete_selection, fill_cells, merge_selection, set_sector_fields
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.panels.naming import NameField
from voevoda.maps.edit import reshape
from voevoda.maps.edit.sector_table.columns import Column, TableCell, table_heading, text_in_column
from voevoda.maps.generate.cutting import MOST_PARTS
from voevoda.maps.model.shapes import polygons_of
from voevoda.ui.fields import ChoiceBox, TextField, form_layout
from voevoda.ui.widgets import button, column, row

_TEXT_COLUMNS: tuple[Column, ...] = ("code", "name", "translation", "fort", "ruler")
_COUNTY_COLUMNS: tuple[Column, ...] = ("fort", "ruler")  # a sea sector has none of these


class SectorForm(QWidget):
    """Edits one sector, or several at once. A field in which they differ is shown empty."""

    cut_asked = Signal()

    def __init__(self, document: MapDocument) -> None:
        super().__init__()
        self._document = document
        self.name_field = NameField(partial(self._store, "name"))
        self.text_fields = {
            name: self.name_field if name == "name" else TextField(partial(self._store, name)) for name in _TEXT_COLUMNS
        }
        self.terrain = ChoiceBox(self._set_terrain)
        self._province = ChoiceBox(self._set_province)
        self._capital_box = QCheckBox(_("Capital of its province"))
        self._capital_box.clicked.connect(lambda ticked: self._store("capital", "yes" if ticked else ""))
        self._form = form_layout(
            (table_heading("code"), self.text_fields["code"]),
            (table_heading("name"), self.text_fields["name"]),
            (table_heading("translation"), self.text_fields["translation"]),
            (table_heading("kind"), self.terrain),
            (table_heading("province"), self._province),
            (table_heading("fort"), self.text_fields["fort"]),
            (table_heading("ruler"), self.text_fields["ruler"]),
            ("", self._capital_box),
        )
        self._merge_button = button(_("Merge"), partial(merge_selection, document), "small")
        delete_button = button(_("Delete"), partial(delete_selection, document), "small")
        self._part_islands_button = button(_("Part its islands"), self._part_islands, "small")
        self._cut_button = button(_("Cut into parts…"), self.cut_asked.emit, "small")
        buttons = row(self._cut_button, self._merge_button, delete_button, None)
        self.setLayout(column(self._form, buttons, row(self._part_islands_button, None)))

    def _selected_counties(self) -> list[str]:
        sectors = self._document.editable_map.sectors
        return [code for code in self._document.selection if not sectors[code].sea]

    def _selected_with(self, name: Column) -> list[str]:
        """Return the selected sectors to which this column applies."""
        return self._selected_counties() if name in _COUNTY_COLUMNS else list(self._document.selection)

    def _store(self, name: Column, text: str) -> bool:
        return fill_cells(
            self._document, table_heading(name), [TableCell(code, name, text) for code in self._selected_with(name)]
        )

    def _set_terrain(self, terrain: str) -> None:
        set_sector_fields(self._document, _("Terrain"), self._document.selection, sea=terrain == "sea")

    def _set_province(self, key: str) -> None:
        set_sector_fields(self._document, _("Province"), self._document.selection, province=key or None)

    def _part_islands(self) -> None:
        self._document.edit(_("Split"), partial(reshape.separate_islands, code=self._document.selection[0]))

    def refresh(self) -> None:
        """Show the selected sectors, of which there must be at least one."""
        map_ = self._document.editable_map
        selection = self._document.selection
        first = selection[0]
        is_single = len(selection) == 1
        counties = self._selected_counties()

        for name in self.text_fields:
            self._refresh_text_field(name)
        self.text_fields["code"].setReadOnly(first in map_.fixed_codes)

        terrains = {"sea" if map_.sectors[code].sea else "land" for code in selection}
        self.terrain.offer({"land": _("land"), "sea": _("sea")}, _shared(terrains))
        province_keys = {map_.sectors[code].province or "" for code in counties}
        provinces = {key: f"{key} · {province.name}" for key, province in map_.provinces.items()}
        self._province.offer({"": "—", **provinces}, _shared(province_keys))
        self._capital_box.setChecked(first in map_.capitals)

        self._form.setRowVisible(self._province, bool(counties))
        self._form.setRowVisible(self._capital_box, is_single and bool(counties))
        self._merge_button.setVisible(not is_single)
        self._cut_button.setVisible(not map_.is_graph and len(selection) < MOST_PARTS)
        has_islands = is_single and not map_.is_graph and len(polygons_of(map_.mesh.shapes[first])) > 1
        self._part_islands_button.setVisible(has_islands)

    def _refresh_text_field(self, name: Column) -> None:
        codes = self._selected_with(name)
        texts = {text_in_column(self._document.editable_map, code, name) for code in codes}
        if len(texts) > 1:
            placeholder = _("various")
        elif name == "fort":
            placeholder = str(self._default_fort())
        else:
            placeholder = ""
        field = self.text_fields[name]
        field.show_text(_shared(texts) or "", placeholder)
        would_share_a_code = name == "code" and len(codes) > 1
        self._form.setRowVisible(field, bool(codes) and not would_share_a_code)

    def _default_fort(self) -> int:
        """Return the fort that the selection has in a game if the map gives it none."""
        selection = self._document.selection
        if len(selection) == 1 and selection[0] in self._document.editable_map.capitals:
            return self._document.rules.capital_fort
        return 0


def _shared(values: set[str]) -> str | None:
    """Return the value that all the sectors share, or None if they differ."""
    return next(iter(values)) if len(values) == 1 else None
