"""The form that asks what an exported picture of the map should have, and shows it in small."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSizePolicy, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.documents.map_picture import image_of
from voevoda.documents.map_sheet import SHEETS, ExportOptions, MapSheet
from voevoda.map_editor.document import MapDocument
from voevoda.ui.fields import form_layout
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import Task
from voevoda.ui.widgets import Callback, button, column, label, row, set_role, shortcut

_PREVIEW_WIDTH = 340
_PREVIEW_HEIGHT = 280
_PAUSE_MS = 200  # in the typing
_USUAL_SIZES = ("1920x1080", "3000", *SHEETS)


class ExportForm(QWidget):
    """Enter goes on to the choice of a file, and Esc closes the form."""

    def __init__(
        self,
        document: MapDocument,
        options: ExportOptions,
        *,
        save: Callable[[ExportOptions], object],
        cancel: Callback,
    ) -> None:
        super().__init__()
        self._document = document
        self._save = save
        self.task = Task(self)
        self.task.done.connect(self._show_preview)
        self._build_fields(options)
        self._remark = label(role="faint")
        self._preview = label()
        self._preview.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self._preview.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = column(
            label(_("Export a picture"), "heading"),
            form_layout((_("Title"), self.title_field), (_("Size"), self.size_field)),
            self.legend_box,
            self.provinces_box,
            self.drawn_box,
            row(button(_("Save as…"), self._ask_to_save, "main"), button(_("Cancel"), cancel)),
            self._remark,
            self._preview,
        )
        layout.setStretchFactor(self._preview, 1)
        self.setLayout(layout)
        backdrop = document.editable_map.backdrop
        self.drawn_box.setVisible(bool(backdrop and backdrop.look))
        self.setFocusProxy(self.title_field)
        for field in (self.title_field, self.size_field, self.legend_box, self.provinces_box, self.drawn_box):
            shortcut(field, "Esc", cancel, only_in_focus=True)
        self._refresh()

    def _build_fields(self, options: ExportOptions) -> None:
        self.title_field = QLineEdit(options.title)
        self.title_field.textChanged.connect(self._refresh)
        self.title_field.returnPressed.connect(self._ask_to_save)
        size_line = QLineEdit(placeholderText=_("with room for every name"))
        size_line.returnPressed.connect(self._ask_to_save)
        self.size_field = QComboBox()
        self.size_field.setLineEdit(size_line)
        self.size_field.setCompleter(None)  # type: ignore[arg-type]  # or "300" could not be typed beside "3000"
        self.size_field.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.size_field.addItems(["", *_USUAL_SIZES])
        self.size_field.setEditText(options.size)
        self.size_field.editTextChanged.connect(self._refresh)
        self.legend_box = self._box(_("Legend"), is_checked=options.legend)
        self.provinces_box = self._box(_("The provinces' names"), is_checked=options.province_names)
        self.drawn_box = self._box(_("The drawn map, and not the picture"), is_checked=options.drawn)

    def _box(self, text: str, *, is_checked: bool) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(is_checked)
        box.toggled.connect(self._refresh)
        return box

    @property
    def _options(self) -> ExportOptions:
        return ExportOptions(
            title=self.title_field.text(),
            legend=self.legend_box.isChecked(),
            province_names=self.provinces_box.isChecked(),
            size=self.size_field.currentText(),
            drawn=self.drawn_box.isChecked(),
        )

    def _lay_out(self) -> MapSheet | None:
        """Return the sheet and tell its size, or else tell why there can be none."""
        try:
            sheet = MapSheet(self._document.editable_map, self._options, self._document.rules.capital_fort)
        except RefusalError as refusal:
            self._remark.setText("\n".join(refusal.problems))
            set_role(self._remark, "error")
            return None
        pixels = (sheet.size * sheet.pixel_ratio).toSize()
        self._remark.setText(_("In pixels: {width}×{height}", width=pixels.width(), height=pixels.height()))
        set_role(self._remark, "faint")
        return sheet

    def _refresh(self) -> None:
        if sheet := self._lay_out():
            fitting = min(scaled(_PREVIEW_WIDTH) / sheet.size.width(), scaled(_PREVIEW_HEIGHT) / sheet.size.height())
            self.task.start(partial(image_of, sheet, fitting * self.devicePixelRatioF()), _PAUSE_MS)
        else:
            self.task.abandon()
            self._preview.clear()

    def _show_preview(self, image: QImage) -> None:
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self._preview.setPixmap(QPixmap.fromImage(image))

    def _ask_to_save(self) -> None:
        if self._lay_out():
            self._save(self._options)
