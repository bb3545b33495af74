"""The fields for a city's tax, ration and share, each of which writes its command as it is changed."""

from PySide6.QtCore import QLocale, QSignalBlocker, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from voevoda.base.language import _, current_language
from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.rules.model.world import City
from voevoda.realm.text.names import format_number
from voevoda.ui.fields import number_box
from voevoda.ui.widgets import label, row


class CitySettings(QWidget):
    """A row of three numbers."""

    changed = Signal(str, dict)  # a verb, and the text for its slots but the city's

    def __init__(self) -> None:
        super().__init__()
        self.tax = number_box(0, 100, value=0)
        self.share = number_box(0, 100, value=0)
        self.share.setToolTip(_("The treasury's share"))
        self.ration = QDoubleSpinBox(decimals=2, singleStep=0.1)
        self.ration.setLocale(QLocale(current_language()))
        for box in (self.tax, self.share, self.ration):
            box.setKeyboardTracking(False)
        for box in (self.tax, self.share):
            box.setSuffix("%")
        self.tax.valueChanged.connect(lambda rate: self.changed.emit("tax", {"rate": str(rate)}))
        self.share.valueChanged.connect(lambda rate: self.changed.emit("share", {"rate": str(rate)}))
        self.ration.valueChanged.connect(lambda ration: self.changed.emit("ration", {"ration": format_number(ration)}))
        tax, ration, share = (label(text, wrap=False) for text in (_("Tax"), _("Ration"), _("To the treasury")))
        self.setLayout(row(tax, self.tax, ration, self.ration, share, self.share, None, spacing=4))

    def show_city(self, city: City, rules: Rules) -> None:
        """Show a city's settings, and give no command."""
        with QSignalBlocker(self):
            self.ration.setMaximum(float(rules.cities.most_ration))
            for box, value in ((self.tax, city.tax), (self.share, city.share)):
                if box.value() != min(value, 100):  # what is half typed is left alone
                    box.setValue(min(max(value, 0), 100))
            if self.ration.value() != round(float(city.ration), 2):
                self.ration.setValue(float(city.ration))
