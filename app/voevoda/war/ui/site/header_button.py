"""The site's button in the window's header: how many phones are connected, and what has last come from one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from voevoda.base.language import _
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import Callback, set_role
from voevoda.war.campaign.entries import CardEntered, CardWithdrawn, DeedDone, sender_of
from voevoda.war.ui.session import WarSession

_WIDTH = 225  # it is fixed, so that nothing moves as entries come in
_PADDING = 24


class SiteButton(QPushButton):
    """Is in sight while the site is on. It never takes the keyboard."""

    def __init__(self, session: WarSession, open_dialog: Callback) -> None:
        super().__init__()
        self._session = session
        set_role(self, "small")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedWidth(scaled(_WIDTH))
        self.clicked.connect(lambda: open_dialog())
        session.site.changed.connect(self.refresh)

    def refresh(self) -> None:
        """Show the site as it is now. With secrets off, nothing is told of what comes in."""
        site = self._session.site
        is_master = self._session.audience.master
        self.setVisible(site.is_on)
        self.setEnabled(is_master)
        text = _("Phones: {count}", count=len({presence.device for presence in site.connected()}))
        if site.has_lost_address:
            text = "⚠ " + _("No network")
        elif is_master and site.last_arrival:
            text += f" · {self._describe_arrival()}"
        fitting = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, scaled(_WIDTH - _PADDING))
        self.setText(fitting.replace("&", "&&"))

    def _describe_arrival(self) -> str:
        first, *rest = self._session.site.last_arrival
        sender = sender_of(first)
        assert sender is not None
        match first:
            case CardEntered(photo=None):
                what = self._session.names.head(first.card.head) + (f" +{len(rest)}" if rest else "")
            case CardWithdrawn():
                what = f"✗ {self._session.names.head(first.head)}"
            case DeedDone():
                what = _("Counter").lower()
            case _:
                what = _("photo")
        return f"{what} ← {sender.name}"
