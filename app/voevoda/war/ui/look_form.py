"""A faction's name, colour, emblem and language."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QFileDialog, QLineEdit, QWidget

from voevoda.base.checked_fields import LONGEST_NAME, Field
from voevoda.base.errors import RefusalError
from voevoda.base.factions import COLOURS, EMBLEMS, Faction
from voevoda.base.language import LANGUAGES, Name, _
from voevoda.painting.inks import smoothly
from voevoda.painting.symbols import paint_shield
from voevoda.ui.fields import Choice, form, swatch
from voevoda.ui.widgets import button, column, label, row, say


def shield_icon(faction: Faction) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    with smoothly(pixmap) as painter:
        paint_shield(painter, QRectF(3, 0, 42, 48), faction)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


class LookForm(QWidget):
    changed = Signal()

    def __init__(self, look: Faction) -> None:
        super().__init__()
        self.name, self._trouble = QLineEdit(maxLength=LONGEST_NAME), label()
        self.name.textEdited.connect(lambda text: self._change(name=Name(Field(text).text())))
        self.colour, self.emblem = (
            Choice(lambda key: self._change(colour=key)),
            Choice(lambda key: self._change(emblem=key)),
        )
        self.language = Choice(lambda key: self._change(language=key))
        colours = row(self.colour, button(_("Other…"), self._ask_colour, "small"))
        emblems = row(self.emblem, button(_("My picture…"), self._ask_picture, "small"))
        for line in (colours, emblems):
            line.setStretch(0, 1)
        fields = form(
            (_("Name"), self.name), (_("Colour"), colours), (_("Emblem"), emblems), (_("Language"), self.language)
        )
        self.setLayout(column(fields, self._trouble))
        self.setFocusProxy(self.name)
        self.show_look(look)

    def show_look(self, look: Faction) -> None:
        self.look = look
        if str(look.name) != Field(self.name.text()).text():
            self.name.setText(str(look.name))
        colours, emblems = list(dict.fromkeys((*COLOURS, look.colour))), list(dict.fromkeys((*EMBLEMS, look.emblem)))
        self.colour.offer({one: one for one in colours}, look.colour)
        self.emblem.offer({one: str(number) for number, one in enumerate(emblems, start=1)}, look.emblem)
        self.language.offer({"": _("as the window"), **LANGUAGES}, look.language)
        for number, colour in enumerate(colours):
            self.colour.setItemIcon(number, swatch(colour))
        for number, emblem in enumerate(emblems):
            self.emblem.setItemIcon(number, shield_icon(replace(look, emblem=emblem)))
        say(self._trouble, "")

    def _change(self, **changes: object) -> None:
        self.show_look(replace(self.look, **changes))
        self.changed.emit()

    def _ask_colour(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self.look.colour), self)).isValid():
            self._change(colour=colour.name())

    def _ask_picture(self) -> None:
        from voevoda.war.files.emblem import read_emblem  # Pillow is slow to load

        if name := QFileDialog.getOpenFileName(self, _("Emblem"), "", f"{_('Pictures')} (*.png *.jpg *.jpeg *.bmp)")[0]:
            try:
                self._change(emblem=read_emblem(Path(name)))
            except RefusalError as refusal:
                say(self._trouble, str(refusal), "error")
