"""What a mode of the window adds to the menus, as plain records. `shell/menus.py` makes the menu bar of them."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from voevoda.base.language import _
from voevoda.ui.widgets import Callback

MenuName = Literal["campaign", "map", "edit", "view", "tools", "help"]

_ZOOM_STEP = 1.4


def _always() -> bool:
    return True


class MenuItem(NamedTuple):
    text: str
    do: Callback
    keys: tuple[str, ...] = ()
    master_only: bool = True  # it is switched off while the secrets are
    is_enabled: Callable[[], bool] = _always  # asked whenever the campaign or its audience changes
    is_visible: Callable[[], bool] = _always  # asked whenever its menu opens
    is_ticked: bool | None = None  # None for an item that has no tick


SEPARATOR = MenuItem("", _always)


def undo_items(undo: Callback, redo: Callback, may_undo: Callable[[], bool] = _always) -> list[MenuItem]:
    """Return the Edit menu of a campaign or a table."""
    return [
        MenuItem(_("Undo the last entry"), undo, ("Ctrl+Z",), master_only=False, is_enabled=may_undo),
        MenuItem(_("Redo it"), redo, ("Ctrl+Shift+Z", "Ctrl+Y")),
    ]


def zoom_items(zoom: Callable[[float], object], fit: Callback) -> list[MenuItem]:
    """Return the View menu's items for whatever can be zoomed."""
    return [
        MenuItem(_("Closer"), partial(zoom, _ZOOM_STEP), ("Ctrl+=", "Ctrl++"), master_only=False),
        MenuItem(_("Further"), partial(zoom, 1 / _ZOOM_STEP), ("Ctrl+-",), master_only=False),
        MenuItem(_("Whole map"), fit, ("Ctrl+0",), master_only=False),
        SEPARATOR,
    ]
