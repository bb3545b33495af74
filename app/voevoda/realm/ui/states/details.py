"""A state's name, address, password and steward, and its stances."""

from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import LANGUAGES, _
from voevoda.painting.symbols import picture_of
from voevoda.realm.files.applications import new_password, read_emblem
from voevoda.realm.rules.model.deeds import Describe
from voevoda.realm.text.names import number, title_name
from voevoda.realm.text.report import faction_of
from voevoda.realm.text.tables import stances_table
from voevoda.realm.ui.session import RealmSession
from voevoda.ui.fields import Choice, Line, form
from voevoda.ui.page import Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row


class Details(QWidget):
    def __init__(self, session: RealmSession, theme: Theme) -> None:
        super().__init__()
        self._session, self._shown_for = session, ""
        self.lines = {key: Line(partial(self._store, key)) for key in ("name", "leader", "email", "password")}
        self.language, self.picture, self.page = (
            Choice(partial(self._store, "language")),
            label(wrap=False),
            Page(theme),
        )
        self.shown, self.steward = QCheckBox(_("Show")), QCheckBox(_("A steward writes when no orders come"))
        self.shown.clicked.connect(self.refresh)
        self.steward.clicked.connect(partial(self._store, "steward"))
        renew = button(_("A new one"), lambda: self._store("password", new_password()), "small")
        fields = form(
            (_("Name"), self.lines["name"]),
            (_("Leader"), self.lines["leader"]),
            (_("Address"), self.lines["email"]),
            (_("Password"), row(self.lines["password"], self.shown, renew)),
            (_("Its reports"), self.language),
            (_("Emblem"), row(self.picture, button(_("A picture…"), self._choose_emblem, "small"), None)),
        )
        self.setLayout(column(fields, self.steward, self.page))

    def _store(self, key: str, value: Any) -> None:
        value = value.strip() if isinstance(value, str) else value
        self._session.act(replace(Describe(self._shown_for), **{key: value}))

    def _choose_emblem(self) -> None:
        kinds, start = (
            f"{_('Pictures')} (*.bmp *.png *.jpg *.jpeg *.gif *.webp)",
            str(self._session.campaign.path.parent),
        )
        if name := QFileDialog.getOpenFileName(self, _("Emblem"), start, kinds)[0]:
            try:
                self._store("picture", read_emblem(Path(name)))
            except RefusalError as refusal:
                self._session.tell_refusal(refusal)

    def hideEvent(self, _event: object) -> None:
        self.shown.setChecked(False)

    def refresh(self) -> None:
        state, names = self._session.game.world.states[self._session.state], self._session.names()
        self.shown.setChecked(self.shown.isChecked() and state.code == self._shown_for)
        self._shown_for = state.code
        for key, line in self.lines.items():
            is_hidden = key == "password" and not self.shown.isChecked()
            line.setEchoMode(line.EchoMode.Password if is_hidden else line.EchoMode.Normal)
            line.show_text("" if is_hidden else str(getattr(state, key)), "••••••••" * is_hidden)
        self.language.offer({"": _("In the master's language"), **LANGUAGES}, state.language)
        self.steward.setChecked(state.steward)
        self.picture.setVisible(bool(state.picture))
        if state.picture:
            self.picture.setPixmap(
                QPixmap.fromImage(picture_of(state.picture)).scaledToHeight(
                    40, Qt.TransformationMode.SmoothTransformation
                )
            )
        with self.page as page:
            page.heading(
                faction_of(state),
                f" · {title_name(state.title)}" * bool(state.title),
                f" · {_('eliminated')}" * state.is_out,
            )
            facts = {"people": names.survey.people_of(state.code), "cities": len(names.survey.cities_of(state.code))}
            score = _(
                "{score}. People {people}, cities {cities}, technologies {known}.",
                score=number(state.score),
                people=facts["people"],
                cities=facts["cities"],
                known=len(state.known),
            )
            page.line(f"{_('Score:')} {score} {_('Treasury:')} {state.treasury}.")
            page.table(stances_table(state.code, names))
            if not state.stances:
                page.line(Toned(_("It has met nobody yet."), "faint"))
