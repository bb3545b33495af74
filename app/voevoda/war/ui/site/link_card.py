"""One link, with its QR code and what can be done to it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from voevoda.base.language import _
from voevoda.painting.qr_code import paint_qr_code
from voevoda.ui.scale import DrawnWidget, scaled
from voevoda.ui.widgets import button, column, confirm, label, row
from voevoda.war.campaign.entries import Guest
from voevoda.war.ui.session import WarSession

_CODE_SIDE = 250
_QUIET_SHARE = 0.1  # of its side, at each edge


class CodeView(DrawnWidget):
    """A QR code, which is black on white in either theme."""

    def __init__(self) -> None:
        super().__init__()
        self.link = ""
        self.setFixedSize(scaled(_CODE_SIDE), scaled(_CODE_SIDE))

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.link:
            margin = self.area.width() * _QUIET_SHARE
            with self.painter() as painter:
                painter.fillRect(self.area, Qt.GlobalColor.white)
                paint_qr_code(painter, self.link, self.area.adjusted(margin, margin, -margin, -margin))


class LinkCard(QWidget):
    """Shows the link of the guest who is chosen."""

    def __init__(self, session: WarSession) -> None:
        super().__init__()
        self._session = session
        self._guest: Guest | None = None
        self._name = label(role="heading")
        self._meaning = label(role="faint")
        self._meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.code = CodeView()
        self.address = QLineEdit(readOnly=True)
        self.address.setAccessibleName(_("The link"))
        self.copy_button = button(_("Copy the link"), lambda: QApplication.clipboard().setText(self.code.link))
        self.renew_button = button(_("Renew"), self._renew)
        self.withdraw_button = button(_("Withdraw the link"), self._withdraw)
        buttons = row(self.renew_button, self.withdraw_button)
        layout = column(self._name, self.code, self.address, self.copy_button, buttons, self._meaning)
        layout.setStretchFactor(self._meaning, 1)
        self.setLayout(layout)
        self.setFixedWidth(scaled(_CODE_SIDE))

    def show_guest(self, guest: Guest | None) -> None:
        """Show a guest's link, or nothing."""
        record = self._session.site.record
        self._guest = guest
        link = (record.link_of(guest) if guest else None) or ""
        self._name.setText(str(record.name_of(guest, self._session.game)) if guest else "")
        self._meaning.setText(_meaning_of(guest, is_withdrawn=not link) if guest else "")
        if link != self.code.link:
            self.code.link = link
            self.code.update()
            self.address.setText(link)
            self.address.setCursorPosition(0)
        self.copy_button.setEnabled(bool(link))
        self.withdraw_button.setEnabled(bool(link))
        self.renew_button.setEnabled(guest is not None)

    def _renew(self) -> None:
        guest = self._guest
        question = _("The present link and its printed QR codes will stop working. Make a new one?")
        if guest and (not self.code.link or confirm(self, question)):
            self._session.site.change(self._session.site.record.with_link_renewed(guest))

    def _withdraw(self) -> None:
        guest = self._guest
        if guest and confirm(self, _("The link will stop working for good. Withdraw it?")):
            self._session.site.change(self._session.site.record.with_link_withdrawn(guest))


def _meaning_of(guest: Guest, *, is_withdrawn: bool) -> str:
    if is_withdrawn:
        return _("This link is withdrawn. Renew makes a new one.")
    return {
        "public": _("The map, the chronicle and the clock. Anyone may have it."),
        "helper": _("It shows every secret, and enters cards and purchases. Let no player see it."),
        "faction": _("The whole faction's report and orders. It is for its leader."),
        "person": _("This person's own report, purse and orders."),
    }[guest.role]
