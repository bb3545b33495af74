"""Opens a Realm player's client. Its code is loaded, and its reports are read, in another thread."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from voevoda.ui.host import Host
from voevoda.ui.mode import Mode

if TYPE_CHECKING:
    from voevoda.realm.ui.client.session import OpenedGame


def open_reports(host: Host, paths: Sequence[Path], show: Callable[[Mode], object]) -> None:
    """Keep the reports in some ZIPs, and give `show` the client's mode."""

    def read() -> "OpenedGame":
        from voevoda.realm.ui.client.session import open_archives

        return open_archives(list(paths))

    _open(host, read, show)


def open_kept_game(host: Host, folder: Path, show: Callable[[Mode], object]) -> None:
    """Give `show` the client's mode, on the newest report of a game that is kept."""

    def read() -> "OpenedGame":
        from voevoda.realm.ui.client.session import open_game

        return open_game(folder)

    _open(host, read, show)


def _open(host: Host, read: Callable[[], "OpenedGame"], show: Callable[[Mode], object]) -> None:
    def load() -> Callable[[], Mode]:
        from voevoda.realm.ui.client.mode import ClientMode

        game = read()
        return lambda: ClientMode(host, game)

    host.tasks.run(load, lambda make_mode: show(make_mode()))
