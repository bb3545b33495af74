"""What the import screen offers for a file that has route lines or untidy names."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QSizePolicy

from voevoda.base.language import _
from voevoda.maps.formats.choices import ImportChoices


class ImportOffers:
    """Two check boxes, each of which is in sight only if it would change the map."""

    def __init__(self, import_with: Callable[..., None]) -> None:
        self.fords = QCheckBox(_("Make fords of the route lines"))
        self.fords.setToolTip(_("A line that leads over water from one county to another will link them."))
        self.fords.clicked.connect(lambda ticked: import_with(routes_are_fords=ticked))
        self.tidy_names = QCheckBox(_("Tidy the names"))
        self.tidy_names.setToolTip(_("For example, “west_march” becomes “West March”."))
        self.tidy_names.clicked.connect(lambda ticked: import_with(tidy_names=ticked))
        self.boxes = (self.fords, self.tidy_names)
        for box in self.boxes:  # so that the tooltip belongs to the words, and not to the room beside them
            box.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_choices(self, choices: ImportChoices) -> None:
        """Show the choices as an import has settled them."""
        for box, ticked in ((self.fords, choices.routes_are_fords), (self.tidy_names, choices.tidy_names)):
            box.setVisible(ticked is not None)
            box.setChecked(bool(ticked))
