"""Fills in Qt's print dialog, as a master would."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget


def answer_next_dialog(**choices):
    """Make these choices in the dialog that is about to open, and accept it."""

    def answer():
        dialog = QApplication.activeModalWidget()
        try:
            for name, value in choices.items():
                _choose(dialog, name, value)
        finally:
            dialog.accept()

    QTimer.singleShot(0, answer)


def _choose(dialog, name, value):
    def control(object_name):
        return dialog.findChild(QWidget, object_name)

    match name:
        case "printer":
            control("printers").setCurrentText(value)
        case "two_sided":
            control("duplexLong" if value else "noDuplex").click()
        case "copies":
            control("copies").setValue(value)
        case "collate" | "reverse":
            control(name).setChecked(value)
        case "from_to":
            control("printRange").click()
            control("from").setValue(value[0])
            control("to").setValue(value[1])
        case "pages":
            control("pagesRadioButton").click()
            control("pagesLineEdit").setText(value)
        case "page_set":
            control("pageSetCombo").setCurrentIndex(["all", "odd", "even"].index(value))
        case "properties":
            answer_next_dialog(**value)
            control("properties").click()
        case "pages_to_a_side":
            control("pagesPerSheetCombo").setCurrentIndex(value - 1)
        case "paper":
            control("pageSizeCombo").setCurrentText(value)
        case _:
            raise ValueError(name)
