"""The offer to mend codes whose letters no longer suit their sectors."""

from PySide6.QtWidgets import QWidget

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.map_editor.commands import suggest_codes
from voevoda.map_editor.document import MapDocument
from voevoda.maps.edit.sector_codes import codes_with_wrong_letter
from voevoda.ui.widgets import button, column, label, row

_MOST_CODES_LISTED = 6


class CodeOffer(QWidget):
    """Names the codes that have another province's or terrain's letter. With none such, it is hidden."""

    def __init__(self, document: MapDocument) -> None:
        super().__init__()
        self._document = document
        self._codes: list[str] = []
        self._shown_state: tuple[object, ...] = ()
        self._text = label(role="faint")
        change_button = button(_("Change these codes"), lambda: suggest_codes(document, self._codes), "small")
        self.setLayout(column(self._text, row(change_button, None)))

    def refresh(self) -> None:
        """Show the document as it now is."""
        map_ = self._document.editable_map
        state = (map_.sectors, map_.provinces)
        if state == self._shown_state:
            return
        self._shown_state = state
        self._codes = in_code_order(codes_with_wrong_letter(map_))
        listed = ", ".join(self._codes[:_MOST_CODES_LISTED])
        if len(self._codes) > _MOST_CODES_LISTED:
            listed += f" … +{len(self._codes) - _MOST_CODES_LISTED}"
        self._text.setText(_("Codes whose letter does not suit their province or terrain: {codes}", codes=listed))
        self.setVisible(bool(self._codes))
