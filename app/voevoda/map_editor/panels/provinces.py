"""The panel that lists the provinces, and edits the active one."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QLayout, QListWidget, QListWidgetItem, QWidget

from voevoda.base.language import _, ngettext
from voevoda.map_editor.commands import add_province
from voevoda.map_editor.document import MapDocument
from voevoda.maps.edit import attributes
from voevoda.maps.edit.sector_table.columns import name_from_spellings, table_heading, translation_of
from voevoda.maps.edit.sector_table.filling import clean_name
from voevoda.maps.model.board import Province
from voevoda.maps.model.editable_map import EditableMap
from voevoda.ui.fields import ChoiceBox, TextField, form_layout, swatch
from voevoda.ui.widgets import button, column, row, widget_of


class ProvincePanel(QWidget):
    """Chooses the province to paint with, and edits its name, capital and colour."""

    def __init__(self, document: MapDocument) -> None:
        super().__init__()
        self._document = document
        self._listed_map: EditableMap | None = None
        self._list = QListWidget()
        self._list.currentRowChanged.connect(self._activate_row)
        self._details = self._build_details()
        self._add_button = button(_("New province"), self._add)
        recolour_button = button(
            _("Colour them all"), lambda: document.edit(_("Colour"), attributes.recolour_provinces)
        )
        self.setLayout(column(row(self._add_button, recolour_button), self._list, self._details))

    def _build_details(self) -> QWidget:
        self._name = TextField(self._rename)
        self._translation = TextField(self._rename)
        self._capital = ChoiceBox(lambda code: self._set_fields(_("Capital"), capital=code or None))
        fields = form_layout(
            (table_heading("name"), self._name),
            (table_heading("translation"), self._translation),
            (_("Capital"), self._capital),
        )
        select_button = button(_("Choose its counties"), self._select_counties, "small")
        delete_button = button(_("Delete"), self._delete, "small")
        return widget_of(column(fields, self._build_colour_row(), row(select_button, delete_button, None)))

    def _build_colour_row(self) -> QLayout:
        colour_row = row(spacing=2)
        for colour in attributes.PROVINCE_COLOURS:
            colour_button = button("", partial(self._set_fields, _("Colour"), colour=colour), "swatch")
            colour_row.addWidget(colour_button)
            colour_button.setIcon(swatch(colour))
            colour_button.setAccessibleName(colour)
        colour_row.addWidget(button(_("Other…"), self._ask_colour, "small"))
        return colour_row

    @property
    def _active_key(self) -> str:
        """The active province's key, which is empty if there is none."""
        return self._document.active_province or ""

    def _add(self) -> None:
        """Make a province, of the selected counties if there are any, and put the cursor in its name."""
        add_province(self._document, list(self._document.selection))
        self._document.select(())
        self._name.setFocus()
        self._name.selectAll()

    def _activate_row(self, index: int) -> None:
        keys = list(self._document.editable_map.provinces)
        self._document.activate_province(keys[index] if index >= 0 else None)

    def _set_fields(self, title: str, **fields: object) -> None:
        if self._active_key:
            self._document.edit(title, lambda map_: attributes.set_province_fields(map_, self._active_key, **fields))

    def _rename(self, _text: str) -> None:
        old_name = self._document.editable_map.provinces[self._active_key].name
        stand_in = attributes.default_province_name(self._active_key)
        name = clean_name(self._name.text())
        translation = clean_name(self._translation.text())
        if old_name == stand_in and name != str(old_name):
            translation = ""  # a new province's name in the other language was only a stand-in too
        self._set_fields(_("Name"), name=name_from_spellings(name, translation) or stand_in)
        self.refresh()

    def _ask_colour(self) -> None:
        province = self._document.editable_map.provinces[self._active_key]
        colour = QColorDialog.getColor(QColor(province.colour), self.window())  # F9 may delete this panel
        if colour.isValid():
            self._set_fields(_("Colour"), colour=colour.name())

    def _select_counties(self) -> None:
        self._document.select(self._document.editable_map.counties_of[self._active_key])

    def _delete(self) -> None:
        self._document.edit(_("Delete"), partial(attributes.delete_province, key=self._active_key))

    def refresh(self) -> None:
        """Show the document as it now is."""
        map_ = self._document.editable_map
        key = self._active_key
        with QSignalBlocker(self._list):
            if map_ is not self._listed_map:
                self._fill_list(map_)
            self._list.setCurrentRow(list(map_.provinces).index(key) if key else -1)
        self._add_button.setText(_("Province of the chosen") if self._document.selection else _("New province"))
        self._details.setVisible(bool(key))
        if province := map_.provinces.get(key):
            self._show_details(map_, province)

    def _fill_list(self, map_: EditableMap) -> None:
        self._listed_map = map_
        scrolled = self._list.verticalScrollBar().value()
        self._list.clear()
        for province in map_.provinces.values():
            size = ngettext("{n} county", "{n} counties", len(map_.counties_of[province.id]))
            self._list.addItem(QListWidgetItem(swatch(province.colour), f"{province.id} · {province.name} · {size}"))
        self._list.verticalScrollBar().setValue(scrolled)

    def _show_details(self, map_: EditableMap, province: Province) -> None:
        self._name.show_text(str(province.name))
        self._translation.show_text(translation_of(province.name))
        counties = {code: f"{code} {map_.sectors[code].name}" for code in map_.counties_of[self._active_key]}
        self._capital.offer({"": "—", **counties}, province.capital or "")
