"""The form in which the master sets the schedule of cycles, and this turn's deadline."""

from datetime import datetime, timedelta

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QGridLayout, QLayout, QLineEdit, QRadioButton, QWidget

from voevoda.base import wall_clock
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.fields import ChoiceBox, number_box
from voevoda.ui.message_room import MessageRoom
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, label, row, show_message
from voevoda.war.campaign.schedule import LONGEST_CYCLE, LONGEST_WARNING, Schedule
from voevoda.war.campaign.typed_times import read_deadline, read_night, read_times, write_times
from voevoda.war.text.deadline import describe_day, describe_instant
from voevoda.war.ui.clock import commands
from voevoda.war.ui.session import WarSession

_TIME_WIDTH = 70
_LEAST_WIDTH = 520
_DAYS_ON_OFFER = 7
_DEADLINES_FORETOLD = 4


class ScheduleDialog(QDialog):
    """Shows the deadlines that a schedule would give as it is typed. Nothing is stored before Save."""

    def __init__(self, session: WarSession, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Clock and deadlines"))
        self._session = session
        self._turn = session.campaign.turn
        countdown = session.clock.countdown
        self._old_deadline = countdown.deadline if countdown else None
        self._is_deadline_typed = False
        stored = session.campaign.clock.schedule()

        self._build_schedule_fields(stored or Schedule())
        self.deadline_time = _time_field("")
        self.deadline_day = ChoiceBox()
        self.message = label()
        self.save_button = button(_("Save"), self._save, "main")
        self.save_button.setDefault(True)
        self.off_button = button(_("Turn the clock off"), self._turn_off)
        self._lay_out()
        self.off_button.setVisible(stored is not None)
        if self._old_deadline:
            self._show_deadline(self._old_deadline)
        self._connect_fields()
        self._show_outlook()
        first_field = self.times if self.by_times.isChecked() else self.minutes
        first_field.setFocus()
        self.minutes.selectAll()
        session.changed.connect(self._close_if_outdated)

    def _build_schedule_fields(self, schedule: Schedule) -> None:
        self.by_length = QRadioButton(_("A cycle lasts"))
        self.minutes = number_box(1, LONGEST_CYCLE, schedule.minutes)
        self.by_times = QRadioButton(_("Cycles end at"))
        self.times = QLineEdit(write_times(schedule.times), placeholderText="10:00, 12:30, 15:00")
        chosen_way = self.by_times if schedule.times else self.by_length
        chosen_way.setChecked(True)
        night = schedule.night
        self.has_night = QCheckBox(_("No time runs at night"))
        self.has_night.setChecked(night is not None)
        self.night_start = _time_field(write_times([night.start]) if night else "23:00")
        self.night_end = _time_field(write_times([night.end]) if night else "09:00")
        self.warning = number_box(0, LONGEST_WARNING, schedule.warning)
        self.sound = QCheckBox(_("with a sound"))
        self.sound.setChecked(schedule.sound)

    def _lay_out(self) -> None:
        form = QGridLayout()  # unlike a form layout, it keeps a tick box level with its field
        form.setSpacing(scaled(7))
        form.setColumnStretch(1, 1)
        deadline_title = _("Deadline of turn {turn}", turn=self._turn)
        rows = [
            (self.by_length, row(self.minutes, label(_("min"), wrap=False), None)),
            (self.by_times, row(self.times)),
            (self.has_night, row(self.night_start, label("—", wrap=False), self.night_end, None)),
            (label(_("Warn ahead by"), wrap=False), row(self.warning, label(_("min"), wrap=False), self.sound, None)),
            (label(deadline_title, wrap=False), row(self.deadline_time, self.deadline_day, None)),
        ]
        for number, (title, fields) in enumerate(rows):
            form.addWidget(title, number, 0)
            form.addLayout(fields, number, 1)
        for box in (self.minutes, self.warning):
            box.setFixedWidth(scaled(_TIME_WIDTH))
        hint = label(_("The deadline is printed on the cards. The clock never commits a turn."), "faint")
        hint.setMinimumWidth(scaled(_LEAST_WIDTH))
        buttons = row(self.save_button, button(_("Cancel"), self.reject), None, self.off_button)
        layout = column(form, MessageRoom(self.message), hint, buttons, margin=14, spacing=10)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)

    def _connect_fields(self) -> None:
        for changed in (
            self.by_times.toggled,
            self.minutes.valueChanged,
            self.times.textEdited,
            self.has_night.toggled,
            self.night_start.textEdited,
            self.night_end.textEdited,
        ):
            changed.connect(self._show_outlook)
        self.deadline_time.textEdited.connect(self._deadline_typed)
        self.deadline_day.activated.connect(self._deadline_typed)

    def _deadline_typed(self) -> None:
        self._is_deadline_typed = True
        self._show_outlook()

    def _read_schedule(self) -> Schedule:
        night = read_night(self.night_start.text(), self.night_end.text()) if self.has_night.isChecked() else None
        times = read_times(self.times.text(), night) if self.by_times.isChecked() else ()
        return Schedule(self.minutes.value(), times, night, self.warning.value(), self.sound.isChecked())

    def _read_deadline(self, schedule: Schedule) -> datetime:
        """Return this turn's deadline. Until the master types one, it is the one in force, or else the schedule's."""
        if self._is_deadline_typed:
            return read_deadline(self.deadline_day.key, self.deadline_time.text())
        return self._old_deadline or schedule.first_deadline(wall_clock.now())

    def _show_deadline(self, deadline: datetime) -> None:
        local = deadline.astimezone()
        today = wall_clock.now().astimezone().date()
        days = sorted({local.date(), *(today + timedelta(days=ahead) for ahead in range(_DAYS_ON_OFFER))})
        self.deadline_day.offer({day.isoformat(): describe_day(day) for day in days}, local.date().isoformat())
        self.deadline_time.setText(f"{local:%H:%M}")

    def _show_outlook(self) -> None:
        """Show the deadlines to come, or else what is wrong with the form."""
        self.minutes.setEnabled(self.by_length.isChecked())
        self.times.setEnabled(self.by_times.isChecked())
        self.night_start.setEnabled(self.has_night.isChecked())
        self.night_end.setEnabled(self.has_night.isChecked())
        try:
            schedule = self._read_schedule()
            deadline = self._read_deadline(schedule)
        except RefusalError as refusal:
            show_message(self.message, str(refusal), "error")
            self.save_button.setEnabled(False)
            return
        self.save_button.setEnabled(True)
        if not self._is_deadline_typed:
            self._show_deadline(deadline)
        elif deadline <= wall_clock.now():
            show_message(self.message, _("That time has passed, so every card from now on is late."), "warning")
            return
        later = schedule.deadlines_after(deadline, wall_clock.now(), _DEADLINES_FORETOLD)
        show_message(self.message, _("The deadlines after it: {times}…", times=", ".join(map(describe_instant, later))))

    def _save(self) -> None:
        schedule = self._read_schedule()
        # An untouched deadline is left to the clock, since the form may have stood open for a long time.
        deadline = self._read_deadline(schedule) if self._is_deadline_typed else None
        if commands.set_schedule(self._session, schedule, deadline):
            self.accept()

    def _turn_off(self) -> None:
        if commands.turn_off(self._session):
            self.accept()

    def _close_if_outdated(self) -> None:
        if not self._session.audience.master or self._session.campaign.turn != self._turn:
            self.reject()


def _time_field(text: str) -> QLineEdit:
    field = QLineEdit(text)
    field.setFixedWidth(scaled(_TIME_WIDTH))
    return field
