"""The panel of the Picture tool: which picture the map has, where that is seen, and how it is fitted."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from voevoda.base.language import _
from voevoda.map_editor.commands import set_picture
from voevoda.map_editor.document import MapDocument
from voevoda.maps.model.geometry import PictureLook
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import Callback, button, column, label, row, widget_of

_SECTION_GAP = 18
_INDENT = 22


class PicturePanel(QWidget):
    """Each switch is an edit of the map, so it is undone and saved as any other is."""

    def __init__(self, document: MapDocument, *, choose: Callback, fit: Callback, preview: Callback) -> None:
        super().__init__()
        self._document = document
        self._preview = preview
        self._remove_button = button(_("Remove it"), partial(set_picture, document, None))
        self._look_box = self._box(_("The picture is the look of the map"))
        self._names_box = self._box(_("Write the sectors' names over it"))
        self._borders_box = self._box(_("Draw the borders over it"))
        self._mono_box = self._box(_("Print it on mono paper too"))
        self._show_details(PictureLook())
        self._details = widget_of(column(self._names_box, self._borders_box, self._mono_box))
        self._details.setContentsMargins(scaled(_INDENT), 0, 0, 0)
        self._where_seen = label(role="faint")
        self._look_section = widget_of(column(self._look_box, self._details, self._where_seen))
        steps = _(
            "Click a spot on the picture, such as a cape, and then its place on the map. "
            "Two such pairs move, size and turn the picture. Three or more stretch it too."
        )
        fit_button = button(_("Fit the picture (Enter)"), fit)
        self._fit_section = widget_of(
            column(label(_("Matching points"), "heading"), label(steps), row(fit_button, None))
        )
        choice = column(
            label(_("Picture"), "heading"), row(button(_("Choose a picture…"), choose), self._remove_button, None)
        )
        self.setLayout(column(choice, self._look_section, self._fit_section, None, spacing=_SECTION_GAP))

    def _box(self, text: str) -> QCheckBox:
        box = QCheckBox(text)
        box.clicked.connect(self._store_look)
        return box

    def _store_look(self) -> None:
        backdrop = self._document.editable_map.backdrop
        assert backdrop is not None
        look = PictureLook(self._names_box.isChecked(), self._borders_box.isChecked(), self._mono_box.isChecked())
        self._preview()
        set_picture(self._document, replace(backdrop, look=look if self._look_box.isChecked() else None))

    def refresh(self) -> None:
        """Show the picture's settings as they now are."""
        editable_map = self._document.editable_map
        backdrop = editable_map.backdrop
        self._remove_button.setVisible(backdrop is not None)
        self._look_section.setVisible(backdrop is not None)
        self._fit_section.setVisible(bool(backdrop and editable_map.sectors))
        look = backdrop.look if backdrop else None
        self._look_box.setChecked(look is not None)
        self._details.setEnabled(look is not None)
        if look:
            self._show_details(look)
            self._where_seen.setText(_("Every player will see it: on screens, on phones and on paper."))
        else:
            self._where_seen.setText(_("It is only for tracing over, and is seen only in the editor."))

    def _show_details(self, look: PictureLook) -> None:
        self._names_box.setChecked(look.names)
        self._borders_box.setChecked(look.borders)
        self._mono_box.setChecked(look.on_mono)
