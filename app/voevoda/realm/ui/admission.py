"""Admits states: from applications, or one that the master describes and places."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.realm.files.application_words import MODE_WORDS
from voevoda.realm.files.applications import Applicant, new_password, read_applications
from voevoda.realm.rules.deeds.joining import LARGEST_KIT
from voevoda.realm.rules.model.deeds import Admit, Application
from voevoda.realm.rules.model.names import LONGEST_NAME
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.text.names import format_cell
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.widgets import ModeChoice, ask_mail_files
from voevoda.ui.fields import field_values, form_layout, number_box, restore_field_values
from voevoda.ui.message_room import MessageRoom
from voevoda.ui.scrolling_message import ScrollingMessage
from voevoda.ui.widgets import button, column, label, row, show_message


class UnfinishedAdmission(NamedTuple):
    waiting: list[Applicant]
    sites: list[Cell]
    values: list[object]


class AdmissionForm(QWidget):
    """The form for one new state. Applications that are read from files wait their turn in it."""

    def __init__(self, session: RealmSession) -> None:
        super().__init__()
        self._session = session
        self.sites: list[Cell] = []  # of its cities, as the master has clicked them
        self._waiting: list[Applicant] = []  # the first is in the form
        self._build_fields()
        self._lay_out()
        self._show_first_waiting()

    def _build_fields(self) -> None:
        self.email = QLineEdit()
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.leader = QLineEdit(maxLength=LONGEST_NAME)
        self.mode = ModeChoice()
        self.kit = number_box(1, LARGEST_KIT, value=100)
        self.steward = QCheckBox(_("A steward writes when no orders come"))
        self.of_the_era = QCheckBox(_("It knows what half of the states know"))
        self._kept_fields = (self.email, self.name, self.leader, self.mode, self.kit, self.steward, self.of_the_era)

    def _lay_out(self) -> None:
        self._waiting_label = label()
        self._sites_label = label()
        self._message = label()
        self.prose = QPlainTextEdit(readOnly=True)
        self._admit_all_button = button(_("Admit them all"), self._admit_all)
        self._skip_button = button(_("Pass over"), self._go_to_next)
        fields = form_layout(
            (_("Address"), self.email),
            (_("Name"), self.name),
            (_("Leader"), self.leader),
            (_("Its cities"), self.mode),
            (_("Kit, %"), self.kit),
        )
        layout = column(
            row(button(_("Read applications…"), self._choose_files), None),
            MessageRoom(self._waiting_label, lines=1),
            fields,
            self.of_the_era,
            self.steward,
            MessageRoom(self._sites_label),
            row(button(_("Admit"), self._admit, "main"), self._admit_all_button, self._skip_button, None),
            ScrollingMessage(self._message),
            self.prose,
            None,
            spacing=8,
        )
        layout.setStretchFactor(self.prose, 1)
        self.setLayout(layout)

    def _choose_files(self) -> None:
        self.take_files(ask_mail_files(self, _("Applications"), self._session.campaign.path.parent))

    def take_files(self, files: list[Path]) -> None:
        """Read applications, in place of any that are still waiting."""
        if files:
            read = partial(read_applications, files, self._session.game.world)
            self._session.tasks.run(read, lambda result: self.take_applicants(*result), refused=self._show_refusal)

    def _show_refusal(self, refusal: RefusalError) -> None:
        show_message(self._message, "\n".join(refusal.problems), "error")

    @property
    def has_applicants(self) -> bool:
        return bool(self._waiting)

    def take_applicants(self, applicants: list[Applicant], warnings: Sequence[str] = ()) -> None:
        """Show the first of these applicants, in place of any that are still waiting."""
        self._waiting = applicants
        self._show_first_waiting()
        if warnings:
            show_message(self._message, "\n".join(warnings), "warning")

    def _show_first_waiting(self) -> None:
        """Fill the form from the first application, or empty it if none is waiting."""
        count = len(self._waiting)
        first = self._waiting[0].application if self._waiting else Application(password="")
        self.email.setText(first.email)
        self.name.setText(first.name)
        self.leader.setText(first.leader)
        self.mode.setCurrentIndex(list(MODE_WORDS).index(first.mode))
        waiting = ngettext("{n} application is waiting.", "{n} applications are waiting.", count)
        show_message(self._waiting_label, waiting if count else "", "good")
        prose = self._waiting[0].prose if self._waiting else ""
        self.prose.setPlainText(prose)
        self.prose.setVisible(bool(prose))
        show_message(self._message, _("The form is filled by guesswork. Check it against the letter.") if prose else "")
        self._admit_all_button.setVisible(count > 1)
        self._skip_button.setVisible(count > 0)
        self.sites = []
        self._show_sites()

    def unfinished(self) -> UnfinishedAdmission:
        """Return what is read or typed, for `resume` to have when the window is built again."""
        return UnfinishedAdmission(self._waiting, self.sites, field_values(*self._kept_fields))

    def resume(self, unfinished: UnfinishedAdmission) -> None:
        self._waiting = unfinished.waiting
        self._show_first_waiting()
        self.sites = unfinished.sites
        restore_field_values(unfinished.values, *self._kept_fields)
        self._show_sites()

    def _show_sites(self) -> None:
        if self.sites:
            text = _("Its cities will stand at {cells}.", cells=", ".join(map(format_cell, self.sites)))
        else:
            text = _("Click the map to place its cities, or fair places will be chosen.")
        show_message(self._sites_label, text, "faint")

    def toggle_site(self, at: Cell) -> None:
        """Place a city on a cell, or take it off. One too many takes the place of the earliest."""
        if at in self.sites:
            self.sites = [site for site in self.sites if site != at]
        else:
            most = self._session.game.rules.kit.cities
            self.sites = [*self.sites, at][-most:]
        self._show_sites()

    def _typed_application(self) -> Application:
        first = self._waiting[0].application if self._waiting else Application(new_password())
        return replace(
            first,
            email=self.email.text().strip(),
            name=self.name.text().strip(),
            leader=self.leader.text().strip(),
            mode=self.mode.mode,
            steward=self.steward.isChecked(),
            sites=tuple(self.sites),
            kit=self.kit.value(),
            of_the_era=self.of_the_era.isChecked(),
        )

    def _go_to_next(self) -> None:
        self._waiting = self._waiting[1:]
        self._show_first_waiting()
        self._session.changed.emit()

    def _admit(self) -> None:
        application = self._typed_application()
        address = application.email
        earlier_addresses = {state.email.lower() for state in self._session.game.world.states.values()}

        def admitted() -> None:
            self._go_to_next()
            if address and address.lower() in earlier_addresses:
                show_message(self._message, _("{address} now has more than one state.", address=address), "warning")

        self._session.do_deeds(Admit(application), then=admitted)

    def _admit_all(self) -> None:
        """Admit the state in the form, and all that wait behind it on the same terms. Those in prose wait on."""
        first = self._typed_application()
        others = [
            replace(application, kit=first.kit, steward=first.steward, of_the_era=first.of_the_era)
            for application, prose in self._waiting[1:]
            if not prose
        ]

        def admitted() -> None:
            self._waiting[1:] = [applicant for applicant in self._waiting[1:] if applicant.prose]
            self._go_to_next()

        self._session.do_deeds(*map(Admit, [first, *others]), then=admitted)
