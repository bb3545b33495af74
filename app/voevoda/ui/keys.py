"""The window's keys: their second bindings for a Mac, their Russian twins, and their names on screen.

The code names a key once, by its usual spelling. Qt reads Ctrl as ⌘ on a Mac.
"""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence

from voevoda.base.language import _, russian_key

IS_MAC = sys.platform == "darwin"

SECRETS_OFF = "F9"
SECRETS_BACK = "Shift+F9"

# On a Mac the F keys set the brightness and the sound, and the system takes ⌘Space and ⌘M. The second keys work on
# every system. Each is a letter, since digits and punctuation move with Shift and with the keyboard's layout.
SECOND_KEYS = {
    "F1": "Ctrl+Shift+I",
    "F2": "Ctrl+D",
    "F3": "Ctrl+R",
    "F4": "Ctrl+K",
    "F5": "Ctrl+Shift+K",
    "F6": "Ctrl+T",
    "F7": "Ctrl+Shift+R",
    "F8": "Ctrl+Shift+T",
    SECRETS_OFF: "Ctrl+L",
    SECRETS_BACK: "Ctrl+Shift+L",
    "F10": "Ctrl+Shift+P",
    "F11": "Ctrl+Shift+F",
    "Ctrl+Space": "Ctrl+J",
    "Ctrl+M": "Ctrl+Shift+J",
}

DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)  # a Mac's delete key sends Backspace

_ARROWS = {"Left": "←", "Right": "→"}
_MAC_SIGNS = {"Alt+": "⌥", "Shift+": "⇧", "Ctrl+": "⌘"}  # in the order in which a Mac writes them


def sequences_of(*keys: str) -> list[QKeySequence]:
    """Return every way to press these keys, in both keyboard layouts. The first is the one for a menu to show."""
    spellings = []
    for key in keys:
        for binding in _bindings_of(key):
            spellings += [binding, _in_russian_layout(binding)]
    return [QKeySequence(spelling) for spelling in dict.fromkeys(spellings)]


def is_press_of(event: QKeyEvent, *keys: str) -> bool:
    """Return whether an event is one of the ways to press these keys."""
    return QKeySequence(event.keyCombination()) in sequences_of(*keys)


def key_name(key: str) -> str:
    """Return a key as a label is to show it. On a Mac that is the binding which works there, in the Mac's signs."""
    if key in _ARROWS:
        return _ARROWS[key]
    if not IS_MAC:
        return key.replace("Space", _("Space"))
    name = _bindings_of(key)[0]
    signs = "".join(sign for modifier, sign in _MAC_SIGNS.items() if modifier in name)
    for modifier in _MAC_SIGNS:
        name = name.replace(modifier, "")
    return signs + name


def let_tab_reach_buttons() -> None:
    """Have Tab stop at every control. Left to itself, a Mac stops only at text fields and lists."""
    QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)


def _bindings_of(key: str) -> list[str]:
    if key not in SECOND_KEYS:
        return [key]
    if not IS_MAC:
        return [key, SECOND_KEYS[key]]
    # An F key can still be pressed together with Fn. The others are left to the system.
    return [SECOND_KEYS[key]] if key.startswith("Ctrl+") else [SECOND_KEYS[key], key]


def _in_russian_layout(key: str) -> str:
    modifiers, plus, last = key.rpartition("+")
    return modifiers + plus + russian_key(last) if len(last) == 1 else key
