"""The form for a faction's look: its name, colour, emblem and language."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QFileDialog, QLineEdit, QWidget

from voevoda.base.checked_fields import LONGEST_NAME, Field
from voevoda.base.factions import COLOURS, EMBLEMS, Faction
from voevoda.base.language import LANGUAGES, Name, _
from voevoda.painting.inks import antialiased_painter
from voevoda.painting.symbols import paint_shield
from voevoda.ui.blocking_tasks import blocking_tasks_of
from voevoda.ui.fields import ChoiceBox, form_layout, swatch
from voevoda.ui.picture_list import PictureList
from voevoda.ui.widgets import button, column, label, row, show_message

_ICON_SIDE = 48
_SHIELD_IN_ICON = QRectF(3, 0, 42, _ICON_SIDE)
_COLOUR_SIZE = QSize(16, 16)
_COLOUR_CELL = QSize(28, 24)
_EMBLEM_SIZE = QSize(22, 22)
_EMBLEM_CELL = QSize(32, 27)


def shield_icon(faction: Faction) -> QIcon:
    """Return a faction's shield as an icon, which keeps its colours in a chosen row."""
    pixmap = QPixmap(_ICON_SIDE, _ICON_SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with antialiased_painter(pixmap) as painter:
        paint_shield(painter, QRectF(_SHIELD_IN_ICON), faction)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


class LookForm(QWidget):
    """Edits a faction's look. It stores nothing: `look` is the faction as the form has it now."""

    changed = Signal()

    def __init__(self, look: Faction) -> None:
        super().__init__()
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.name.textEdited.connect(lambda text: self._change(name=Name(Field(text).text())))
        self._colours = list(COLOURS)
        self._emblems = list(EMBLEMS)
        self.colour = PictureList(_("Colour"), _COLOUR_SIZE, _COLOUR_CELL)
        self.colour.currentRowChanged.connect(lambda index: self._change(colour=self._colours[index]))
        self.emblem = PictureList(_("Emblem"), _EMBLEM_SIZE, _EMBLEM_CELL)
        self.emblem.currentRowChanged.connect(lambda index: self._change(emblem=self._emblems[index]))
        self.language = ChoiceBox(lambda key: self._change(language=key))
        self._refusal_label = label()

        own_colour = button(_("Another colour…"), self._ask_colour, "small")
        own_picture = button(_("My picture…"), self._ask_picture, "small")
        fields = form_layout(
            (_("Name"), self.name),
            (_("Colour"), self.colour),
            (_("Emblem"), self.emblem),
            ("", row(own_colour, own_picture)),
            (_("Language"), self.language),
        )
        self.setLayout(column(fields, self._refusal_label))
        self.setFocusProxy(self.name)
        self.show_look(look)

    def show_look(self, look: Faction) -> None:
        """Fill the form from a faction. A name that is being typed is left alone, if it means the same."""
        self.look = look
        if str(look.name) != Field(self.name.text()).text():
            self.name.setText(str(look.name))
        self._offer_colours()
        self._offer_emblems()
        self.language.offer({"": _("as the window"), **LANGUAGES}, look.language)
        show_message(self._refusal_label, "")

    def _offer_colours(self) -> None:
        """Offer the usual colours, and the master's own last one, which stays while the others are tried."""
        if self.look.colour not in self._colours:
            self._colours = [*COLOURS, self.look.colour]
        self.colour.offer([swatch(colour) for colour in self._colours], self._colours.index(self.look.colour))

    def _offer_emblems(self) -> None:
        if self.look.emblem not in self._emblems:
            self._emblems = [*EMBLEMS, self.look.emblem]
        shields = [shield_icon(replace(self.look, emblem=emblem)) for emblem in self._emblems]
        self.emblem.offer(shields, self._emblems.index(self.look.emblem))

    def _change(self, **changes: object) -> None:
        self.show_look(replace(self.look, **changes))
        self.changed.emit()

    def _ask_colour(self) -> None:
        colour = QColorDialog.getColor(QColor(self.look.colour), self)
        if colour.isValid():
            self._change(colour=colour.name())

    def _ask_picture(self) -> None:
        filters = f"{_('Pictures')} (*.png *.jpg *.jpeg *.bmp)"
        name, _filter = QFileDialog.getOpenFileName(self, _("Emblem"), "", filters)
        if not name:
            return

        def read() -> str:
            from voevoda.war.files.emblem import read_emblem  # Pillow is slow to load

            return read_emblem(Path(name))

        blocking_tasks_of(self).run(
            read,
            lambda emblem: self._change(emblem=emblem),
            refused=lambda refusal: show_message(self._refusal_label, str(refusal), "error"),
        )
