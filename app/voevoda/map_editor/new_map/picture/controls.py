"""The tools and sliders with which a picture's import is steered."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QSlider, QWidget

from voevoda.base.language import _
from voevoda.map_editor.new_map.picture.steered import PictureTool, SteeredPicture
from voevoda.maps.formats.steering import WIDEST_GAP, Steering
from voevoda.ui.fields import form_layout
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, label, row, shortcut

_DARKNESS = (3, 90)  # per cent


def _titles() -> dict[PictureTool, str]:
    return {
        PictureTool.COUNTY_PIN: _("Pin a county"),
        PictureTool.SEA_PIN: _("Pin a sea"),
        PictureTool.SEA_COLOUR: _("Sea's colour"),
        PictureTool.BORDER_COLOUR: _("Borders' colour"),
        PictureTool.STRIKE: _("Strike out"),
        PictureTool.CROP: _("Crop and straighten"),
    }


def _hint_for(tool: PictureTool) -> str:
    if tool.puts_pins:
        return _(
            "Click once in each, and type its name. To correct a region, draw a stroke from inside it across what it "
            "should have. The right button removes a pin, and moves the picture."
        )
    return {
        PictureTool.LOOK: _("The regions that were found are outlined over the picture."),
        PictureTool.SEA_COLOUR: _("Click a sea. All regions of its colour become sea. Another click makes them land."),
        PictureTool.BORDER_COLOUR: _("Click a border. Only lines of its colour will count."),
        PictureTool.STRIKE: _("Click a title box or anything else that is no region. It joins what is round it."),
        PictureTool.CROP: _("Drag a frame round the map, or drag the four corners to those of a photographed page."),
    }[tool]


class PictureControls(QWidget):
    """A tool's button stays down until it is pressed again."""

    def __init__(self, steered: SteeredPicture) -> None:
        super().__init__()
        self._steered = steered
        self._tool_buttons: dict[PictureTool, QPushButton] = {}
        tools = QGridLayout()
        tools.setSpacing(scaled(4))
        for index, (tool, title) in enumerate(_titles().items()):
            self._tool_buttons[tool] = button(title, partial(self._take, tool), "tool")
            self._tool_buttons[tool].setCheckable(True)
            tools.addWidget(self._tool_buttons[tool], *divmod(index, 2))
        self._hint = label(role="faint")
        self.darkness = _slider(*_DARKNESS, lambda value: steered.change(darkness=value))
        self.darkness.setToolTip(_("To the left, fainter lines count. To the right, only the darkest do."))
        self.gap = _slider(0, WIDEST_GAP, lambda value: steered.change(gap=value))
        self.gap.setToolTip(_("To the right, wider breaks in a line are closed."))
        sliders = form_layout((_("Darkness of a line"), self.darkness), (_("Close gaps"), self.gap))
        self._undo_button = button(_("Take back a step"), steered.undo, "small")
        self._reset_button = button(_("Start over"), lambda: steered.change(**Steering()._asdict()), "small")
        self.setLayout(column(tools, self._hint, sliders, row(self._undo_button, self._reset_button, None)))
        shortcut(self, "Ctrl+Z", steered.undo)
        steered.steered.connect(self._refresh)
        steered.tool_changed.connect(self._refresh)
        self._refresh()

    def _take(self, tool: PictureTool) -> None:
        self._steered.take(PictureTool.LOOK if tool is self._steered.tool else tool)

    def show_settled(self, darkness: int, gap: int) -> None:
        """Move the sliders to what the import has used."""
        for slider, value in ((self.darkness, darkness), (self.gap, gap)):
            if not slider.isSliderDown():
                slider.blockSignals(True)
                slider.setValue(value)
                slider.blockSignals(False)

    def _refresh(self) -> None:
        steered = self._steered
        for tool, tool_button in self._tool_buttons.items():
            tool_button.setChecked(tool is steered.tool)
            tool_button.setEnabled(not (steered.steering.pins and tool.is_needless_with_pins))
        self._hint.setText(_hint_for(steered.tool))
        self._undo_button.setEnabled(steered.can_undo)
        self._reset_button.setEnabled(steered.steering != Steering())


def _slider(least: int, most: int, store: Callable[[int], object]) -> QSlider:
    slider = QSlider(Qt.Orientation.Horizontal)
    slider.setRange(least, most)
    slider.setPageStep(5)
    slider.setTracking(False)
    slider.valueChanged.connect(store)
    return slider
