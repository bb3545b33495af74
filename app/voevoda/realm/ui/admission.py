"""Admits states: from applications, or one that the master describes and places."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.realm.files.applications import MODES, new_password, read_applications
from voevoda.realm.rules.deeds.joining import LARGEST_KIT
from voevoda.realm.rules.model.deeds import Admit, Application
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Mode
from voevoda.realm.rules.orders.parser import LONGEST_NAME
from voevoda.realm.text.names import cell
from voevoda.realm.ui.session import RealmSession
from voevoda.ui.fields import Choice, form, held_by, number, put_back
from voevoda.ui.widgets import button, column, label, row, say


def mode_choice() -> Choice:
    made = Choice()
    made.offer({key: str(name).lower() for key, name in MODES.items()}, "compact")
    return made


def mode_of(choice: Choice) -> Mode:
    return "scattered" if choice.key == "scattered" else "compact"


def ask_for_mail(parent: QWidget, session: RealmSession, title: str) -> list[Path]:
    kinds = f"{_('Letters')} (*.eml *.txt *.mbox *.mbx);;{_('All files')} (*)"
    return list(map(Path, QFileDialog.getOpenFileNames(parent, title, str(session.campaign.path.parent), kinds)[0]))


class Admission(QWidget):
    def __init__(self, session: RealmSession) -> None:
        super().__init__()
        self._session, self.sites = session, list[Cell]()
        self._waiting: list[Application] = []  # read from files; the first is in the form
        self.email, self.name, self.leader = (
            QLineEdit(),
            QLineEdit(maxLength=LONGEST_NAME),
            QLineEdit(maxLength=LONGEST_NAME),
        )
        self.mode, self.kit = mode_choice(), number(1, LARGEST_KIT, 100)
        self.steward, self.of_the_era = (
            QCheckBox(_("A steward writes when no orders come")),
            QCheckBox(_("It knows what half of the states know")),
        )
        self.places, self.queue, self.trouble = label(), label(), label()
        self.admit_button, self.all_button = (
            button(_("Admit"), self._admit, "main"),
            button(_("Admit them all"), self._admit_all),
        )
        self.skip_button = button(_("Pass over"), self._next)
        files = button(_("Read applications…"), lambda: self.take_files(ask_for_mail(self, session, _("Applications"))))
        fields = form(
            (_("Address"), self.email),
            (_("Name"), self.name),
            (_("Leader"), self.leader),
            (_("Its cities"), self.mode),
            (_("Kit, %"), self.kit),
        )
        buttons = row(self.admit_button, self.all_button, self.skip_button, None)
        self.setLayout(
            column(
                row(files, None),
                self.queue,
                fields,
                self.of_the_era,
                self.steward,
                self.places,
                buttons,
                self.trouble,
                None,
                spacing=8,
            )
        )
        self._show()

    def take_files(self, files: list[Path]) -> None:
        if not files:
            return
        try:
            self._waiting, remarks = read_applications(files, self._session.game.world)
        except RefusalError as refusal:
            say(self.trouble, "\n".join(refusal.problems[:8]), "error")
            return
        self._show()
        say(self.trouble, "\n".join(remarks[:8]), "warning")

    def _show(self) -> None:
        first, count = next(iter(self._waiting), Application("")), len(self._waiting)
        for field, text in ((self.email, first.email), (self.name, first.name), (self.leader, first.leader)):
            field.setText(text)
        self.mode.setCurrentIndex(list(MODES).index(first.mode))
        say(
            self.queue,
            ngettext("{n} application is waiting.", "{n} applications are waiting.", count) * bool(count),
            "good",
        )
        say(self.trouble, "")
        self.all_button.setVisible(count > 1)
        self.skip_button.setVisible(count > 0)
        self.sites = []
        self._tell_sites()

    @property
    def _fields(self) -> tuple[QWidget, ...]:
        return self.email, self.name, self.leader, self.mode, self.kit, self.steward, self.of_the_era

    def unfinished(self) -> Any:
        return self._waiting, self.sites, held_by(*self._fields)

    def resume(self, unfinished: Any) -> None:
        self._waiting, sites, values = unfinished
        self._show()
        self.sites = sites
        put_back(values, *self._fields)
        self._tell_sites()

    def _tell_sites(self) -> None:
        chosen = _("Its cities will stand at {cells}.", cells=", ".join(map(cell, self.sites)))
        say(
            self.places,
            chosen if self.sites else _("Click the map to place its cities, or fair places will be chosen."),
            "faint",
        )

    def toggle(self, at: Cell) -> None:
        most = self._session.game.rules.kit.cities
        self.sites = [one for one in self.sites if one != at] if at in self.sites else [*self.sites, at][-most:]
        self._tell_sites()

    def _typed(self) -> Application:
        return replace(
            next(iter(self._waiting), Application(new_password())),
            email=self.email.text().strip(),
            name=self.name.text().strip(),
            leader=self.leader.text().strip(),
            mode=mode_of(self.mode),
            steward=self.steward.isChecked(),
            sites=tuple(self.sites),
            kit=self.kit.value(),
            of_the_era=self.of_the_era.isChecked(),
        )

    def _next(self) -> None:
        self._waiting = self._waiting[1:]
        self._show()
        self._session.changed.emit()

    def _admit(self) -> None:
        typed, states = self._typed(), self._session.game.world.states.values()

        def admitted() -> None:
            self._next()
            if typed.email and any(one.email.lower() == typed.email.lower() for one in states):
                say(self.trouble, _("{address} now has more than one state.", address=typed.email), "warning")

        self._session.act(Admit(typed), then=admitted)

    def _admit_all(self) -> None:
        first = self._typed()

        def admitted() -> None:
            self._waiting = []
            self._next()

        self._session.act(
            Admit(first),
            *(
                Admit(replace(one, kit=first.kit, steward=first.steward, of_the_era=first.of_the_era))
                for one in self._waiting[1:]
            ),
            then=admitted,
        )
