"""How work in another thread tells how far it has come, and is stopped. In the window's own, use `game.pace`."""

from collections.abc import Callable

# Called with the share that is done. It may raise `CancelledError`.
Progress = Callable[[float], None]


class CancelledError(Exception):
    pass


def silent(_share: float) -> None:
    pass


def stage(progress: Progress, start: float, end: float) -> Progress:
    return lambda share: progress(start + share * (end - start))
