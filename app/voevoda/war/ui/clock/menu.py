"""The clock's items in the Campaign menu. With no schedule, only the first is in sight."""

from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.ui.menu_items import MenuItem
from voevoda.war.ui.clock import commands
from voevoda.war.ui.session import WarSession


def clock_items(session: WarSession, screen: QWidget) -> list[MenuItem]:
    """Return the items. They give the keyboard all that the header's buttons do."""

    def open_dialog() -> None:
        from voevoda.war.ui.clock.schedule_dialog import ScheduleDialog  # the start has no need of it

        for earlier in screen.findChildren(ScheduleDialog):
            earlier.reject()
        session.try_to(lambda: ScheduleDialog(session, screen).show())

    def is_on() -> bool:
        return session.clock.countdown is not None

    def is_paused() -> bool:
        return bool(session.clock.countdown and session.clock.countdown.paused_at)

    return [
        MenuItem(_("Clock and deadlines…"), open_dialog),
        MenuItem(
            _("Pause the clock"), lambda: commands.switch_pause(session), is_visible=lambda: is_on() and not is_paused()
        ),
        MenuItem(_("Resume the clock"), lambda: commands.switch_pause(session), is_visible=is_paused),
        MenuItem(_("Ten more minutes"), lambda: commands.extend(session), is_visible=is_on),
    ]
