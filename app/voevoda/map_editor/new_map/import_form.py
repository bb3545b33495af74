"""The form that makes a map from another program's file, or from a picture."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QWidget

from voevoda.base.language import _
from voevoda.map_editor.new_map.import_offers import ImportOffers
from voevoda.map_editor.new_map.picture.preview import PicturePreview
from voevoda.map_editor.new_map.source_form import TYPING_PAUSE_MS, SourceForm
from voevoda.maps.edit.seas import MOST_SEAS
from voevoda.maps.formats.choices import WHOLE_DRAWING, ImportChoices
from voevoda.maps.formats.importer import MOST_TOLERANCE, ImportResult, MapImporter
from voevoda.maps.formats.steering import Steering
from voevoda.maps.model.editable_map import EditableMap
from voevoda.ui.fields import ChoiceBox, form_layout, number_box
from voevoda.ui.page import Styled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, confirm, label, show_message, widget_of

_STEERING_PAUSE_MS = 400  # the regions are shown at once, but the map is made only when the master pauses


class ImportForm(SourceForm):
    """Imports a file, offers the choices that apply to it, and imports it again when one of them changes."""

    def __init__(self, theme: Theme, choose_file: Callback) -> None:
        super().__init__(theme)
        self.shows_links = True
        self._import: MapImporter | None = None
        self._choices = ImportChoices()
        self._file_name = label()
        self.picture = PicturePreview(self)
        self.picture.appeared.connect(self._picture_appeared)
        self.picture.steered.steered.connect(self._import_as_steered)
        self.picture.steered.renamed.connect(self._import_as_steered)
        self._options = self._build_options()
        self._options.hide()
        choose_button = button(_("Choose a file…"), choose_file)
        self.setLayout(
            column(choose_button, self._file_name, self.picture.controls, self._options, self.progress_row, self.page)
        )
        about = _(
            "A picture, a photograph or a PDF of a map; an SVG drawing; GeoJSON, TopoJSON, KML, KMZ or a Shapefile; "
            "an export from Azgaar's generator; or TripleA's polygons.txt. You can also drop the file on this window."
        )
        self.show_result(None, Styled(about, "faint"))

    def _build_options(self) -> QWidget:
        self.layer = ChoiceBox(self._choose_layer)
        self.name_field = ChoiceBox(lambda key: self._import_with(name_field=key))
        self.province_field = ChoiceBox(lambda key: self._import_with(province_field=key))

        self.tolerance = QDoubleSpinBox(maximum=MOST_TOLERANCE, decimals=1, suffix=" %")
        self.tolerance.setToolTip(_("Also link regions that are up to T% of a usual region's size apart."))
        self.tolerance.valueChanged.connect(lambda value: self._import_with(after_ms=TYPING_PAUSE_MS, tolerance=value))
        self.seas = number_box(0, MOST_SEAS, 0)
        self.seas.valueChanged.connect(lambda value: self._import_with(after_ms=TYPING_PAUSE_MS, seas=value))

        self._lonlat_box = QCheckBox(_("Longitude and latitude"))
        self._lonlat_box.clicked.connect(lambda ticked: self._import_with(lonlat=ticked))
        self._blue_is_sea_box = QCheckBox(_("Blue regions are sea"))
        self._blue_is_sea_box.clicked.connect(lambda ticked: self._import_with(blue_is_sea=ticked))
        self.offers = ImportOffers(self._import_with)
        self._as_map_box = QCheckBox(_("Show it as a map, with its links"))
        self._as_map_box.clicked.connect(self.changed)
        self._as_map_box.hide()
        self._links_box = QCheckBox(_("Show the links"))
        self._links_box.setChecked(True)
        self._links_box.clicked.connect(self._show_links)

        self._form = form_layout(
            (_("Layer"), self.layer),
            (_("Names"), self.name_field),
            (_("Provinces"), self.province_field),
            (_("Tolerance"), self.tolerance),
            (_("Sea sectors around"), self.seas),
        )
        boxes = (self._lonlat_box, self._blue_is_sea_box, *self.offers.boxes, self._links_box, self._as_map_box)
        return widget_of(column(self._form, *boxes))

    def import_file(self, path: Path, steering: Steering | None = None) -> None:
        """Begin to import a file, with every other choice left to the program."""
        self._import = None  # so that clearing the fields does not import the last file again
        self._choices = ImportChoices(steering=steering or Steering())
        self.editable_map = None
        self.tolerance.setValue(0)
        self.seas.setValue(0)
        self._import = MapImporter(path)
        self.picture.begin(self._choices.steering)
        self._as_map_box.setChecked(False)
        self._options.hide()
        self.page.clear()
        show_message(self._file_name, path.name)
        self._import_with()

    def pinned_picture(self) -> tuple[Path, Steering] | None:
        """Return the file and its steering, if the master has put pins on it."""
        steering = self.picture.steered.steering
        return (self._import.path, steering) if self._import and steering.pins else None

    def may_drop_pins(self) -> bool:
        """Ask before pins and their names are lost, and drop them if the master agrees."""
        if not self.pinned_picture():
            return True
        if not confirm(self, _("The pins and their names will be lost. Go on?")):
            return False
        self.picture.steered.change(pins=())
        return True

    def _choose_layer(self, layer: str) -> None:
        """Import another layer. It has fields and colours of its own, so the program chooses among those afresh."""
        self._import_with(layer=layer, name_field=None, province_field=None, blue_is_sea=None)

    def _import_with(self, *, after_ms: int = 0, **changed_choices: Any) -> None:
        if self._import:
            self._choices = self._choices._replace(**changed_choices)
            self.start_making(partial(self._import.run, self._choices), after_ms)

    def _import_as_steered(self) -> None:
        steering = self.picture.steered.steering
        self._import_with(after_ms=_STEERING_PAUSE_MS, steering=steering, name_field=None)

    @property
    def shows_picture(self) -> bool:
        """Whether the preview is the source with its regions, and not the map."""
        return self.picture.has_picture and not (self._as_map_box.isChecked() and self.editable_map)

    def _picture_appeared(self) -> None:
        self._hide_what_a_picture_lacks()
        self.changed.emit()

    def _hide_what_a_picture_lacks(self) -> None:
        is_picture = self.picture.has_picture
        self._as_map_box.setVisible(is_picture)
        self._links_box.setVisible(not is_picture)
        self._form.setRowVisible(self.tolerance, not is_picture)
        if is_picture:
            self._form.setRowVisible(self.name_field, False)

    def refuse(self, problems: tuple[str, ...]) -> None:
        super().refuse(problems)
        if self._import and problems:  # a picture in which nothing was found can still be pinned
            self.picture.follow(self._import, blue_is_sea=False)

    def _show_links(self, ticked: bool) -> None:
        self.shows_links = ticked
        self.changed.emit()

    def map_made(self, result: EditableMap | ImportResult) -> None:
        assert isinstance(result, ImportResult)
        self._choices = result.choices
        self._show_choices(result)
        if self._import:
            self.picture.follow(self._import, blue_is_sea=bool(result.choices.blue_is_sea))
        self.show_result(result.editable_map, *(Styled(remark, "warning") for remark in result.warnings))

    def _show_choices(self, imported: ImportResult) -> None:
        """Show the choices as the import has settled them, and hide those that mean nothing for this file."""
        choices = imported.choices
        layers = {layer: _("the whole drawing") if layer == WHOLE_DRAWING else layer for layer in imported.layers}
        fields = {"": "—"} | {field: f"{field} ({sample})" for field, sample in imported.field_samples.items()}
        if "colour" in imported.field_samples and imported.editable_map.backdrop:
            fields = {"": "—", "colour": _("by colour")}
        self.layer.offer(layers, choices.layer)
        self.name_field.offer(fields, choices.name_field)
        self.province_field.offer(fields, choices.province_field)
        self._form.setRowVisible(self.layer, bool(imported.layers))
        self._form.setRowVisible(self.name_field, bool(imported.field_samples))
        self._form.setRowVisible(self.province_field, bool(imported.field_samples))
        for box, ticked in ((self._lonlat_box, choices.lonlat), (self._blue_is_sea_box, choices.blue_is_sea)):
            box.setVisible(ticked is not None)
            box.setChecked(bool(ticked))
        self._hide_what_a_picture_lacks()
        self.offers.show_choices(choices)
        self._options.show()
