"""Finds what can be done in a window as it now stands, and does it with the walker's dice."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShortcut, QTextCursor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QScrollArea,
    QSlider,
    QTabBar,
    QTextBrowser,
    QWidget,
)

from tests.walk import hands, texts
from voevoda.realm.ui.planet_view import PlanetView
from voevoda.tabletop.ui.view import TableView
from voevoda.ui.campaign.privacy_switch import PrivacySwitch
from voevoda.ui.map.view import MapView
from voevoda.ui.scale import scale_factor

# How often each kind is chosen. A kind is chosen before its widget, or a form of fifty fields would take every turn.
WEIGHTS = {
    "button": 20,
    "link": 16,
    "picture": 16,
    "field": 14,
    "list": 8,
    "choice": 8,
    "tab": 7,
    "shortcut": 6,
    "key": 6,
    "order": 4,
    "menu": 3,
    "way out": 2,
    "paste": 1.5,
    "drop": 1,
    "wheel": 1,
    "resize": 0.3,
}

_KEYS = (
    *("Return", "Return", "Esc", "Tab", "Shift+Tab", "Space", "Del", "Backspace", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y"),
    *("Up", "Down", "Left", "Right", "Home", "End", "PgUp", "PgDown", "Shift+Left", "Shift+Down", "Ctrl+A", "F2"),
)
_MODIFIERS = (*[hands.NO_KEYS] * 6, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier)
_SIZES = ((1080, 580), (1366, 740), (1600, 900))
_RAIL_KEY = re.compile(r"Ctrl\+\d")
_MOST_LINKS = 80  # of one page


class Gesture(NamedTuple):
    kind: str
    name: str
    do: Callable[[], object]


class Gestures:
    """Lists the gestures that are on offer. Each notes its details in the walker's log before it is made."""

    def __init__(self, walker):
        self._walker = walker

    @property
    def _dice(self):
        return self._walker.dice

    def on_offer(self, window):
        """Return what can be done in a window, a dialog or a popup."""
        gestures = [Gesture("key", "any key", self._press_any_key)]
        if isinstance(window, QMenu):
            return [*gestures, Gesture("button", "an item", partial(self._choose_from_menu, window))]
        for widget in [window, *window.findChildren(QWidget)]:
            if widget.isVisible() and widget.isEnabled() and widget.window() is window:
                on_widget = self._gestures_on(widget)
                gestures += [one._replace(kind="way out") for one in on_widget] if _leads_away(widget) else on_widget
        for shortcut in window.findChildren(QShortcut):
            owner = shortcut.parent()
            if owner.isVisible() and owner.window() is window:
                key = shortcut.key().toString()
                kind = "way out" if _RAIL_KEY.fullmatch(key) else "shortcut"
                gestures.append(Gesture(kind, key, partial(self._press_shortcut, shortcut)))
        if window is self._walker.window:
            gestures.append(Gesture("paste", "text", self._paste))
            gestures.append(Gesture("drop", "a file or text", self._drop))
            gestures.append(Gesture("resize", "the window", lambda: window.resize(*self._dice.choice(_SIZES))))
            if self._walker.campaign:
                gestures.append(Gesture("order", "at the cursor", self._type_order))
        return gestures

    def _gestures_on(self, widget):
        name = f"{type(widget).__name__} in {type(widget.parent()).__name__}"
        match widget:
            case QAbstractButton():
                return [Gesture("button", widget.text(), partial(self._push, widget))]
            case QTabBar():
                tabs = [index for index in range(widget.count()) if index != widget.currentIndex()]
                return [Gesture("tab", widget.tabText(tab), partial(self._open_tab, widget, tab)) for tab in tabs]
            case QComboBox():
                return [Gesture("choice", f"{name}, at {widget.currentText()}", partial(self._choose, widget))]
            case QLineEdit() | QPlainTextEdit():
                return [Gesture("field", f"{name}, at y={widget.y()}", partial(self._fill_in, widget))]
            case QMenuBar():
                return [
                    Gesture("menu", title.text(), partial(self._use_menu, widget, title)) for title in widget.actions()
                ]
            case QHeaderView() | QSlider():
                return [Gesture("list", name, partial(self._use_mouse, widget))]
            case QAbstractItemView():
                return [Gesture("list", name, partial(self._pick_row, widget))]
            case QTextBrowser():
                links = _links_of(widget).items()
                return [Gesture("link", text, partial(self._follow, widget, position)) for position, text in links]
            case QAbstractScrollArea():
                return [Gesture("wheel", name, partial(self._turn_wheel, widget))]
        if _is_picture(widget):
            return [Gesture("picture", name, partial(self._use_mouse, widget))]
        return []

    # Keys

    def _press_any_key(self):
        self._walker.press(self._dice.choice(_KEYS))

    def _press_shortcut(self, shortcut):
        if shortcut.context() == Qt.ShortcutContext.WidgetShortcut:
            shortcut.parent().setFocus()
        self._walker.press(self._dice.choice(shortcut.keys()).toString())

    def _type_order(self):
        self._walker.type(texts.order(self._dice, self._walker.campaign) + "\n")

    def _fill_in(self, field):
        if isinstance(field.parent(), QAbstractSpinBox):
            text = self._dice.choice(texts.NUMBERS)
        elif self._dice.random() < (0.7 if isinstance(field, QPlainTextEdit) else 0.15):
            text = texts.order(self._dice, self._walker.campaign)
        else:
            text = texts.any_text(self._dice, self._walker.campaign)
        _scroll_to(field)
        hands.click(field)
        self._walker.settle()
        if self._dice.random() < 0.7:
            self._walker.press("Ctrl+A")
        self._walker.type(text + self._dice.choice(["", "\n", "\n", "\t"]))

    def _paste(self):
        text = texts.long_text(self._dice, self._walker.campaign)
        self._walker.note(f"the clipboard has {text!r}")
        QApplication.clipboard().setText(text)
        self._walker.press("Ctrl+V")

    # The mouse

    def _push(self, button):
        _scroll_to(button)
        hands.click(button, QPoint(8, button.height() // 2) if isinstance(button, QCheckBox) else None)

    def _open_tab(self, bar, index):
        hands.click(bar, bar.tabRect(index).center())

    def _choose(self, box):
        _scroll_to(box)
        hands.click(box, QPoint(box.width() - 8, box.height() // 2))
        self._walker.settle()
        if QApplication.activePopupWidget() and box.count():
            row = self._dice.randrange(box.count())
            self._walker.note(f"chooses {box.itemText(row)!r}")
            box.view().setCurrentIndex(box.model().index(row, 0))
            self._walker.press("Return")

    def _pick_row(self, view):
        _scroll_to(view)
        model = view.model()
        rows = model.rowCount(view.rootIndex())
        if not rows:
            hands.click(view.viewport())
            return
        row = self._dice.randrange(rows)
        self._walker.note(f"row {row}")
        view.scrollTo(model.index(row, 0))
        height = view.visualRect(model.index(row, 0)).center().y()
        point = QPoint(self._dice.choice([10, self._dice.randrange(view.viewport().width() or 1)]), height)
        if self._dice.random() < 0.25:
            self._walker.note("twice")
            hands.double_click(view.viewport(), point)
        else:
            hands.click(view.viewport(), point, modifier=self._dice.choice(_MODIFIERS))

    def _follow(self, page, position):
        _scroll_to(page)
        cursor = QTextCursor(page.document())
        cursor.setPosition(position)
        page.setTextCursor(cursor)  # this scrolls the link into sight
        hands.click(page.viewport(), page.cursorRect(cursor).center() + QPoint(2, 0))

    def _use_menu(self, bar, title):
        hands.click(bar, bar.actionGeometry(title).center())
        self._walker.settle()
        if isinstance(menu := QApplication.activePopupWidget(), QMenu):
            self._choose_from_menu(menu)

    def _choose_from_menu(self, menu):
        items = [item for item in menu.actions() if item.isVisible() and item.isEnabled() and not item.isSeparator()]
        if not items:
            self._walker.press("Esc")
            return
        item = self._dice.choice(items)
        self._walker.note(f"chooses {item.text()!r}")
        menu.setActiveAction(item)
        self._walker.press("Return")

    def _turn_wheel(self, widget):
        hands.turn_wheel(widget, self._point_in(widget), self._dice.choice([-9, -3, -1, 1, 3, 9]))

    def _use_mouse(self, widget):
        """Click, drag or turn the wheel on something that is painted, such as a map."""
        _scroll_to(widget)
        way = self._dice.choice(["click"] * 4 + ["clicks", "drag", "drag", "double click", "right click", "wheel"])
        points = [self._point_in(widget) for _point in range(self._dice.randint(2, 4))]
        modifier = self._dice.choice(_MODIFIERS)
        self._walker.note(f"{way}, {modifier.name}, at {[point.toTuple() for point in points]}")
        match way:
            case "click":
                hands.click(widget, points[0], modifier=modifier)
            case "right click":
                hands.click(widget, points[0], hands.RIGHT)
            case "double click":
                hands.double_click(widget, points[0])
            case "wheel":
                self._turn_wheel(widget)
            case "drag":
                key = self._dice.choice(["Esc", "Ctrl+Z", "Del", *[""] * 17])
                self._walker.note(f"with {key or 'no key'} on the way")
                hands.drag(widget, points, modifier, key)
            case "clicks":  # a route, or an outline
                window = widget.window()
                for point in [widget.mapTo(window, point) for point in points]:
                    hands.click(window, point)
                    self._walker.settle()
                self._walker.press("Return")

    def _point_in(self, widget):
        """Return a point of a widget. Half of the time it is on something that stands there, if anything does."""
        things = [point for point in _points_of_things(widget) if widget.rect().contains(point)]
        if things and self._dice.random() < 0.5:
            return self._dice.choice(things)
        x = self._dice.randint(0, widget.width())
        y = self._dice.randint(0, widget.height())
        return QPoint(min(x, widget.rect().right()), min(y, widget.rect().bottom()))  # or it may be off the window

    def _drop(self):
        if self._dice.random() < 0.5:
            file = self._dice.choice(self._walker.surroundings.files())
            self._walker.note(file.name)
            hands.drop(self._walker.window, files=[file])
        else:
            text = texts.long_text(self._dice, self._walker.campaign)
            self._walker.note(repr(text))
            hands.drop(self._walker.window, text=text)


def _leads_away(widget):
    """Return whether a widget is on every workspace's frame, and is for leaving it: the rail, F9 or the search."""
    is_search = isinstance(widget, QLineEdit) and widget.parent().property("role") == "bar"
    return is_search or widget.property("role") == "rail" or isinstance(widget.parent(), PrivacySwitch)


def _is_picture(widget):
    """Return whether the program's own code answers the mouse in this widget."""
    own_classes = [kind for kind in type(widget).__mro__ if kind.__module__.startswith("voevoda.")]
    return any("mousePressEvent" in vars(kind) for kind in own_classes)


def _points_of_things(widget):
    if isinstance(widget, MapView):
        return [(box.center() * scale_factor()).toPoint() for box in widget.token_boxes().values()]
    if isinstance(widget, PlanetView) and widget.names:
        world = widget.names.view.world
        return [
            widget.point_of(thing.at) * scale_factor() for thing in [*world.cities.values(), *world.forces.values()]
        ]
    if isinstance(widget, TableView):
        units = widget.scene.table.units.values()
        return [(widget.pixel_of(unit.at) * scale_factor()).toPoint() for unit in units]
    return []


def _links_of(page):
    """Return the text of a page's first links, by their positions."""
    links = {}
    block = page.document().begin()
    while block.isValid() and len(links) < _MOST_LINKS:
        for run in block.textFormats():
            if run.format.isAnchor():
                links[block.position() + run.start] = block.text()[run.start : run.start + run.length]
        block = block.next()
    return links


def _scroll_to(widget):
    area = widget.parentWidget()
    while area is not None:
        if isinstance(area, QScrollArea):
            area.ensureWidgetVisible(widget)
        area = area.parentWidget()
