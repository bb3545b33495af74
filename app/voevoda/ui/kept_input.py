"""Carries what the master has typed and chosen over to the widgets that are built after a change of theme or scale.

The new widgets are made by the same code as the old, so each is found by the classes of its ancestors. Whatever
differs is then entered again as the master would enter it, so the form's own code does the rest.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QTabWidget, QWidget
from shiboken6 import isValid

from voevoda.ui.blocking_tasks import BlockingTasks
from voevoda.ui.field_state import Entry, entry_of

_Address = tuple[tuple[type, ...], int]  # the classes from the root down, and the number among those that share them


@runtime_checkable
class OpensForms(Protocol):
    """Something that builds a form on demand, which a new window would therefore lack."""

    keeps_form_when_left: bool  # or else its form is closed when the master comes back from another workspace

    def form_to_reopen(self) -> object:
        """Return what `reopen_form` needs, or None if no form is open."""

    def reopen_form(self, form: Any) -> None:
        """Open the form again. Its ordinary fields are filled in afterwards."""


class KeptInput(NamedTuple):
    """The state of the controls under one widget."""

    frames: dict[_Address, Callable[[Any], object]]  # each opens a tab or a form
    fields: dict[_Address, Entry]
    focus: _Address | None


def keep_input(root: QWidget, *, only_forms: bool = False) -> KeptInput:
    """Note the open tabs and forms, the fields that are in sight, and the focus.

    A panel that is out of sight may show an older game, so for such a one ask only for its open forms.
    """
    frames: dict[_Address, Callable[[Any], object]] = {}
    form_holders: list[OpensForms] = []
    for address, part in _parts_of(root, only_visible=False):
        if isinstance(part, QTabWidget) and not only_forms:
            frames[address] = partial(_open_tab, part.currentIndex())
        elif hasattr(type(part), "form_to_reopen") and isinstance(part, OpensForms):  # the first test is quicker
            form = part.form_to_reopen()
            if form is not None and (not only_forms or part.keeps_form_when_left):
                frames[address] = partial(_reopen_form, form)
                form_holders.append(part)

    fields = {}
    focus = None
    for address, part in _parts_of(root, only_visible=True):
        if not isinstance(part, QWidget) or (only_forms and not _is_in_any(part, form_holders)):
            continue
        if entry := entry_of(part):
            fields[address] = entry
        if part is root.window().focusWidget():
            focus = address
    return KeptInput(frames, fields, focus)


def restore_input(root: QWidget, kept: KeptInput, tasks: BlockingTasks) -> None:
    """Enter all that was kept. A tab or a choice may begin slow work, and the rest then waits for it."""
    steps = _restoring(root, kept)

    def go_on() -> None:
        while isValid(root):
            if tasks.is_busy:
                tasks.run_in_window(go_on)
                return
            if not next(steps, False):
                return

    go_on()


def _restoring(root: QWidget, kept: KeptInput) -> Iterator[bool]:
    """Put one thing back at a time, and yield after each that may have changed the widgets."""
    for address, reopen in kept.frames.items():
        if part := dict(_parts_of(root, only_visible=False)).get(address):
            reopen(part)
            yield True

    parts = dict(_parts_of(root, only_visible=True))
    for address, entry in kept.fields.items():
        field = parts.get(address)
        if not isinstance(field, QWidget):
            continue
        if not entry.is_in(field):
            entry.enter(field)
            yield True
            if isValid(field) and not entry.is_in(field):
                break  # the later fields may be about some other thing now, which they must not change
            parts = dict(_parts_of(root, only_visible=True))

    focused = parts.get(kept.focus) if kept.focus else None
    if kept.focus and isinstance(focused, QWidget) and isValid(focused):
        focused.setFocus()
        if focused_entry := kept.fields.get(kept.focus):
            focused_entry.place_cursor(focused)


def _parts_of(root: QWidget, *, only_visible: bool) -> Iterator[tuple[_Address, QObject]]:
    """Yield the root and all that is under it, each before its own parts."""
    counts: Counter[tuple[type, ...]] = Counter()

    def walk(part: QObject, above: tuple[type, ...]) -> Iterator[tuple[_Address, QObject]]:
        classes = (*above, type(part))
        counts[classes] += 1
        yield (classes, counts[classes]), part
        for child in part.children():
            if not isinstance(child, QWidget):
                if not only_visible:
                    yield from walk(child, classes)
            elif not child.isWindow() and not (only_visible and _is_put_away(child)):
                yield from walk(child, classes)

    return walk(root, ())


def _is_put_away(widget: QWidget) -> bool:
    """Return whether a widget has been hidden. A new one that Qt has yet to show has not."""
    return widget.isHidden() and widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)


def _is_in_any(widget: QWidget, holders: list[OpensForms]) -> bool:
    return any(isinstance(holder, QWidget) and holder.isAncestorOf(widget) for holder in holders)


def _open_tab(index: int, tabs: QTabWidget) -> None:
    tabs.setCurrentIndex(index)


def _reopen_form(form: object, holder: OpensForms) -> None:
    holder.reopen_form(form)
