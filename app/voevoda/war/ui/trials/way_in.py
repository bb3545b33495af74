"""Opens the trial's mode. Until then its pages, the computer player and the report are not loaded."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from voevoda.ui.campaign.session import OpenSession
from voevoda.ui.host import Host
from voevoda.ui.mode import Mode

if TYPE_CHECKING:
    from voevoda.war.ui.trials.ground import TrialSource


def open_trial(
    host: Host, read_source: Callable[[], "TrialSource"], session: OpenSession | None, editor: Mode | None = None
) -> None:
    """Read a position in another thread, and show the trial's mode on it, or else the refusal."""

    def load() -> "TrialSource":
        source = read_source()
        import_module("voevoda.war.ui.trials.mode")
        return source

    def show(source: "TrialSource") -> None:
        from voevoda.war.ui.trials.mode import TrialMode

        TrialMode(host, source, session, editor).open()

    host.tasks.run(load, show)
