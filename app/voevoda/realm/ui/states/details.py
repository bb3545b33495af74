"""The State tab: a state's name, address, password and steward, and its stances."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import LANGUAGES, _
from voevoda.painting.symbols import decode_picture
from voevoda.realm.files.applications import new_password
from voevoda.realm.files.emblem import read_emblem
from voevoda.realm.rules.model.deeds import Describe
from voevoda.realm.rules.model.world import State
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.states.pages import write_overview
from voevoda.ui.fields import ChoiceBox, TextField, form_layout
from voevoda.ui.page import TextPage
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row

_EMBLEM_HEIGHT = 40


class DetailsForm(QWidget):
    """Stores each field as a deed as soon as it is changed. The password is shown only on request."""

    def __init__(self, session: RealmSession, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self._shown_state = ""
        self.page = TextPage(theme)
        self._build_fields()
        renew_button = button(_("A new one"), lambda: self._store("password", new_password()), "small")
        picture_button = button(_("A picture…"), self._choose_emblem, "small")
        fields = form_layout(
            (_("Name"), self.name),
            (_("Leader"), self.leader),
            (_("Address"), self.email),
            (_("Password"), row(self.password, self.show_password, renew_button)),
            (_("Its reports"), self.language),
            (_("Emblem"), row(self.picture, picture_button, None)),
        )
        self.setLayout(column(fields, self.steward, self.page))

    def _build_fields(self) -> None:
        self.name = TextField(partial(self._store, "name"))
        self.leader = TextField(partial(self._store, "leader"))
        self.email = TextField(partial(self._store, "email"))
        self.password = TextField(partial(self._store, "password"))
        self.show_password = QCheckBox(_("Show"))
        self.show_password.clicked.connect(self.refresh)
        self.language = ChoiceBox(partial(self._store, "language"))
        self.picture = label(wrap=False)
        self.steward = QCheckBox(_("A steward writes when no orders come"))
        self.steward.clicked.connect(lambda: self._store("steward", self.steward.isChecked()))

    def _store(self, field: str, value: str | bool) -> None:
        """Change one detail of the state. `field` names a field of the deed that does it."""
        if isinstance(value, str):
            value = value.strip()
        self._session.do_deed_at_once(replace(Describe(self._shown_state), **{field: value}))

    def _choose_emblem(self) -> None:
        filters = f"{_('Pictures')} (*.bmp *.png *.jpg *.jpeg *.gif *.webp)"
        name, _filter = QFileDialog.getOpenFileName(self, _("Emblem"), str(self._session.campaign.path.parent), filters)
        if not name:
            return
        try:
            self._store("picture", read_emblem(Path(name)))
        except RefusalError as refusal:
            self._session.show_refusal(refusal)

    def hideEvent(self, _event: object) -> None:
        self.show_password.setChecked(False)

    def refresh(self) -> None:
        state = self._session.game.world.states[self._session.chosen_state]
        if state.code != self._shown_state:
            self.show_password.setChecked(False)
        self._shown_state = state.code
        self.name.show_text(str(state.name))
        self.leader.show_text(state.leader)
        self.email.show_text(state.email)
        self._show_password_of(state)
        self.language.offer({"": _("In the master's language"), **LANGUAGES}, state.language)
        self.steward.setChecked(state.steward)
        self.picture.setVisible(bool(state.picture))
        if state.picture:
            emblem = QPixmap.fromImage(decode_picture(state.picture))
            height = scaled(_EMBLEM_HEIGHT)
            self.picture.setPixmap(emblem.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation))
        with self.page as page:
            write_overview(page, state, self._session.names())

    def _show_password_of(self, state: State) -> None:
        if self.show_password.isChecked():
            self.password.setEchoMode(QLineEdit.EchoMode.Normal)
            self.password.show_text(state.password)
        else:
            self.password.setEchoMode(QLineEdit.EchoMode.Password)
            self.password.show_text("", placeholder="••••••••")
