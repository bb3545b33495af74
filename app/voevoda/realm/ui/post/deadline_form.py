"""The fields of the turn's deadline."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.realm.campaign.deadline import MOST_DAYS, USUAL_DAYS, read_deadline
from voevoda.realm.ui.session import RealmSession
from voevoda.ui.fields import TextField, form_layout, number_box


class DeadlineForm(QWidget):
    """Stores each field as soon as it is changed. An empty one means no deadline."""

    def __init__(self, session: RealmSession) -> None:
        super().__init__()
        self._session = session
        self.when = TextField(self._store_deadline)
        self.days = number_box(1, MOST_DAYS, USUAL_DAYS)
        self.days.setKeyboardTracking(False)
        self.days.valueChanged.connect(self._store_days)
        self.setLayout(form_layout((_("Orders are due by"), self.when), (_("Days in a turn"), self.days)))

    def _store_deadline(self, text: str) -> None:
        campaign = self._session.campaign

        def store() -> None:
            campaign.deadlines.set(campaign.turn, read_deadline(text) if text.strip() else None, self.days.value())

        self._session.do(store)

    def _store_days(self, days: int) -> None:
        campaign = self._session.campaign
        self._session.do(lambda: campaign.deadlines.set(campaign.turn, campaign.deadline, days))

    def refresh(self) -> None:
        campaign = self._session.campaign
        deadline = campaign.deadline
        if not self.when.isModified():
            text = f"{deadline.astimezone():%d.%m.%Y %H:%M}" if deadline else ""
            self.when.show_text(text, placeholder=_("none; write it as 31.12.2030 21:00"))
        with QSignalBlocker(self.days):
            self.days.setValue(campaign.deadlines.days)
