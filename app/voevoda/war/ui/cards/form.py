"""The card form. It reads at every key, and hands over a card only when every box can be read."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit

from voevoda.base.language import _
from voevoda.ui.preferences import Preferences
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label, row
from voevoda.war.files.card_batch import tell_retyped
from voevoda.war.rules.model.cards import Card, Nonsense, card_from_boxes, is_form
from voevoda.war.rules.orders import UnreadableError, write_action
from voevoda.war.text.sentences import tell
from voevoda.war.text.turn_text import with_rule
from voevoda.war.ui.cards.card_entry_model import Clerk, Faults, Typed
from voevoda.war.ui.cards.fields import Banner, BoxRow, Field

MOST_BOXES = 24

_AFTER_HEAD = ":,;Жб"  # the last two are the same keys in the Russian layout
_AFTER_BOX = ",;б"
_DASHES = ("-", "–", "—")


class CardForm(QFrame):
    changed = Signal()  # the text, or the field that has the focus
    entered = Signal()
    leaving = Signal(int)  # a key asks to go to the next field, or the one before
    chose = Signal(int)
    spaced = Signal()
    pasted_lines = Signal(str)

    def __init__(self, clerk: Clerk, preferences: Preferences, theme: Theme) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.clerk = clerk
        self._preferences = preferences
        self.banner = Banner(theme.line)
        self.rows: list[BoxRow] = []  # the unit, then the boxes
        self.typed: list[Typed] = []  # one for each row on show
        self.current = 0
        self.recalled = False  # what is in the form was stored before, and not typed just now
        self._insisted = False  # the master has tried to go on, so an unfinished word is now an error
        self._opened = 0  # the furthest box that the master has stepped into
        self._lengths: dict[int, int] = {}
        self._rows = column(spacing=4)
        self.note = QLineEdit()
        self.note.setPlaceholderText(_("F6; only the master sees it"))
        self.note.setAcceptDrops(False)
        self.note.returnPressed.connect(self.entered)
        caption = label(_("Note"), "faint", wrap=False)
        caption.setMinimumWidth(62)
        self.setLayout(column(self.banner, column(self._rows, row(caption, self.note), margin=9, spacing=4), spacing=0))
        self._row(0).title.setText(_("Unit"))

    def _row(self, index: int) -> BoxRow:
        while len(self.rows) <= index:
            made, number = BoxRow(), len(self.rows)
            made.field.textEdited.connect(partial(self._edited, number))
            made.field.focused.connect(partial(self._focused, number))
            made.field.returnPressed.connect(self.entered)
            made.field.stepped.connect(self.leaving)
            made.field.chose.connect(self.chose)
            made.field.spaced.connect(self.spaced)
            made.field.pasted_lines.connect(self.pasted_lines)
            self._rows.addWidget(made)
            self.rows.append(made)
        return self.rows[index]

    @property
    def field(self) -> Field:
        return self.rows[self.current].field

    @property
    def texts(self) -> list[str]:
        texts = [one.field.text() for one in self.rows]
        while len(texts) > 1 and not texts[-1]:
            texts.pop()
        return texts

    @property
    def head(self) -> str | None:
        reading = self.typed[0].reading
        return reading.card.head if reading else None

    def card(self, before: int | None = None) -> Card:
        """The card as far as it can be read, or as far as a row."""
        assert self.head is not None
        boxes = self.typed[1:before]
        readable = next((n for n, typed in enumerate(boxes) if typed.error), len(boxes))
        return card_from_boxes(self.head, [typed.actions for typed in boxes[:readable]])

    def fill(self, texts: list[str], note: str = "", current: int = 0) -> None:
        for index in range(max(len(self.rows), len(texts))):
            self._row(index).field.setText(texts[index] if index < len(texts) else "")
        self.note.setText(note)
        self.recalled = False
        self._opened, self._lengths = 0, dict(enumerate(map(len, texts)))
        self.go_to(current)

    def fill_with(self, card: Card, note: str = "") -> None:
        boxes = [self.clerk.by_look.spell(card.head, action) for action in card.actions]
        boxes[MOST_BOXES - 1 :] = [", ".join(boxes[MOST_BOXES - 1 :])] if len(boxes) >= MOST_BOXES else []
        self.fill([card.head, *boxes], note, max(1, len(boxes)))

    def clear(self) -> None:
        self.fill([""])

    def go_to(self, index: int) -> None:
        self.current = min(max(index, 0), MOST_BOXES)
        self._opened, self._insisted = self.current, False
        # The focus moves first: Qt would hand it to some other field if its own were hidden.
        self._row(self.current).show()
        self.field.setFocus()
        self.read()
        self.field.selectAll()

    def put(self, text: str) -> None:
        self.field.setText(text)
        self._lengths[self.current] = len(text)
        self.read()

    def keep_as_written(self) -> bool:
        """Turn the first box that cannot be read into one that is stored as it is."""
        unreadable = [n for n, typed in enumerate(self.typed) if n and typed.error]
        if not unreadable or self.head is None or is_form(self.head):
            return False
        self.current = self.current if self.current in unreadable else unreadable[0]
        self.put(write_action(Nonsense(self.field.text().strip())))
        return True

    def refuse(self, index: int) -> None:
        """Stay on a field that cannot be read. Nothing is selected, or typing on would overwrite the evidence."""
        self.current, self._insisted = index, True
        self.field.setFocus()
        self.field.end(False)
        self.read()
        QApplication.beep()

    def _focused(self, index: int) -> None:
        if index != self.current:
            self.current, self._opened, self._insisted = index, index, False
            self.read()

    def _edited(self, index: int, text: str) -> None:
        grew, self._lengths[index] = len(text) - self._lengths.get(index, 0), len(text)
        self.current, self._insisted = index, False
        if index == 0 and (grew != 1 or "\t" in text) and self.spread_line():
            return
        if index and text in _DASHES:
            self._leave_with("-")
        elif text == ">" and index > 1 and self.rows[index - 1].field.text() == "-":
            self.field.clear()  # that dash was the tail of an arrow
            self.go_to(index - 1)
            self.put("")
        elif text == " ":
            self.put("")  # a space after the comma that has just led here
        elif self.field.cursorPosition() == len(text) and self._ends_field(index, text):
            self._leave_with(text[:-1])
        else:
            self.read()

    def _leave_with(self, text: str) -> None:
        self.field.setText(text)
        self._lengths[self.current] = len(text)
        self._parse()
        self.leaving.emit(1)

    def _ends_field(self, index: int, text: str) -> bool:
        body, last = text[:-1], text[-1:]
        if not body.strip() or last not in " " + (_AFTER_BOX if index else _AFTER_HEAD):
            return False
        typed = self._read_field(index, body)
        return (
            self.clerk.is_complete(body, typed)
            if last in " Жб"
            else typed.reading is not None or (index > 0 and body[-1].isdigit())
        )

    def spread_line(self) -> bool:
        """A whole line in the unit's field is dealt out to the boxes. A paste goes by look."""
        try:
            reading = self.clerk.by_look.line(self.rows[0].field.text())
        except UnreadableError:
            head, colon, boxes = self.rows[0].field.text().partition(":")
            if dealt := bool(colon and self.clerk.head(head, False).reading):
                self.fill([head, *(box.strip() for box in boxes.split(",", MOST_BOXES - 1))], self.note.text())
                self.refuse(next((n for n, typed in enumerate(self.typed) if typed.error), 0))
            return dealt
        if reading is None or not reading.card.actions or self.clerk.head(self.rows[0].field.text(), False).reading:
            return False
        self.fill_with(reading.card, self.note.text())
        self.rows[0].tell(" ".join(tell_retyped(*pair) for pair in reading.retyped), "warning")
        return True

    def _read_field(self, index: int, text: str) -> Typed:
        keys_first = self._preferences.now.keys_first
        if index:
            return self.clerk.box(self.head, text, keys_first) if self.head and text.strip() else Typed()
        typed = self.clerk.head(text, keys_first) if text.strip() else Typed()
        if typed.error and typed.error.start:
            # More than a unit is here, so the error worth telling is the line's.
            try:
                self.clerk.by_look.line(text)
            except UnreadableError as error:
                return Typed(error=error)
        return typed

    def _parse(self) -> None:
        texts = self.texts
        self.typed = [self._read_field(0, texts[0])]
        self.typed += [self._read_field(index, text) for index, text in enumerate(texts[1:], start=1)]
        titles = self._titles(max(len(texts) - 1, self._opened))
        self.typed += [Typed()] * (1 + len(titles) - len(self.typed))
        for index, title in enumerate(titles, start=1):
            self._row(index).title.setText(title)
        for index, one in enumerate(self.rows):
            one.setVisible(index < len(self.typed))

    def _titles(self, least: int) -> list[str]:
        """A box a phase. A side operation takes no phase, and may add some."""
        head = self.head
        titles: list[str] = []
        if head and is_form(head):
            return [f"{number}." for number in range(1, max(least, 2) + 1)]
        boxes = [typed.actions for typed in self.typed[1:]]
        added = [[self.clerk.side_actions(head, action) for action in box] for box in boxes] if head else []
        allowance = (self.clerk.allowance(head) if head else 2) + next((n for box in added for n in box if n), 0)
        phase = 1
        while len(titles) < least or (phase <= allowance and len(titles) < MOST_BOXES):
            box = added[len(titles)] if len(titles) < len(added) else []
            if box and None not in box:
                titles.append(_("extra"))
            else:
                titles.append(_("Phase {number}", number=phase) if phase <= allowance else _("beyond"))
                phase += max(1, box.count(None))
        return titles

    def read(self) -> None:
        self._parse()
        clerk, head = self.clerk, self.head
        if head and not is_form(head) and head not in clerk.view.tokens:
            self.banner.show_card(None, head, "")  # it is out of sight, and even its faction is not told
        elif head:
            faction = clerk.view.factions[clerk.game.faction_of(head)]
            title = str(faction.name) if is_form(head) else f"{head} · {faction.name}"
            self.banner.show_card(faction, title, clerk.describe(head))
        else:
            self.banner.show_card(None, _("Next card"), _("Type a unit's code, or @ and a faction for a global form"))
        for index, (one, typed) in enumerate(zip(self.rows, self.typed, strict=False)):
            shown = clerk.show(head, typed.actions) if head and index else ""
            if typed.reading and (typed.reading.retyped or (not index and one.field.text() != head)):
                shown = _("read as {reading}", reading=shown or head)
            one.reading.setText(shown)
        self.changed.emit()

    def show_faults(self, faults: Faults, *, hopeless: bool = False) -> None:
        """`hopeless` says that no completion begins with what is in the current field."""
        number = 0
        for index, (one, typed) in enumerate(zip(self.rows, self.typed, strict=False)):
            if typed.error:
                told = index != self.current or self._insisted or hopeless
                one.tell(typed.error.cause * told, "error")
                continue
            numbers = range(number + 1, (number := number + max(bool(index), len(typed.actions))) + 1)
            on_form = is_form(self.head or "")
            own = [step for step in faults if step.action in typed.actions and (on_form or step.box.number in numbers)]
            sentences = dict.fromkeys(with_rule(tell(step, self.clerk.names), step.rule) for step in own)
            one.tell(" ".join(f"⚠ {sentence}" for sentence in sentences), "warning")
