"""The card form: a field for the head, one for each box, and a note."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit

from voevoda.base.language import _
from voevoda.ui.keys import key_name
from voevoda.ui.preferences import Preferences
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label, row
from voevoda.war.entry.card_entry_model import CardEntryModel, FailedBoxes, FieldReading
from voevoda.war.rules.model.cards import Card, Nonsense, card_from_boxes, is_form
from voevoda.war.rules.orders.tokens import DoubtfulCodeError, UnreadableError
from voevoda.war.rules.orders.writer import write_action
from voevoda.war.text.step_sentences import describe_step
from voevoda.war.text.turn_text import with_rule
from voevoda.war.ui.cards.box_titles import MOST_BOXES, box_titles
from voevoda.war.ui.cards.fields import CAPTION_WIDTH, CardBanner, CardField, FieldRow

HEAD_ROW = 0  # the boxes follow it, from 1

# These characters may end a field. Ж and б are the keys of the colon and the comma in the Russian layout.
_HEAD_ENDINGS = " :,;Жб"
_BOX_ENDINGS = " ,;б"
_DOUBTFUL_ENDINGS = " Жб"  # they may as well be a part of a name
_DASHES = ("-", "–", "—")


class FormContents(NamedTuple):
    """What is typed in the form, and the row that is being typed in."""

    texts: list[str]
    note: str
    current: int


class CardForm(QFrame):
    """Reads its fields at every key, and shows beside each how it was read."""

    changed = Signal()  # the text, or the field that has the focus
    enter_pressed = Signal()
    step_wanted = Signal(int)  # a key asks to go to the next field, or to the one before
    arrow_pressed = Signal(int)
    space_pressed = Signal()
    lines_pasted = Signal(str)

    def __init__(self, model: CardEntryModel, preferences: Preferences, theme: Theme) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.model = model
        self._preferences = preferences
        self.rows: list[FieldRow] = []  # those that a card has no use for are hidden
        self.readings: list[FieldReading] = []  # one for each row on show
        self.current = HEAD_ROW
        self.is_recalled = False  # what is in the form was stored before, and not typed just now
        self._has_insisted = False  # the master has tried to go on, so an unfinished word is now an error
        self._opened_row = HEAD_ROW  # the master has stepped into it, so it is shown even if the unit has no such box
        self._text_lengths: dict[int, int] = {}  # by row, to tell a key from a paste

        self.banner = CardBanner(theme.line)
        self._rows_layout = column(spacing=0)
        self._messages_layout = column(spacing=2)  # below every field, so that none moves
        self.note = QLineEdit()
        self.note.setPlaceholderText(_("{key}; only the master sees it", key=key_name("F6")))
        self.note.setAcceptDrops(False)
        self.note.returnPressed.connect(self.enter_pressed)
        note_caption = label(_("Note"), "faint", wrap=False)
        note_caption.setMinimumWidth(scaled(CAPTION_WIDTH))
        body = column(self._rows_layout, row(note_caption, self.note), self._messages_layout, margin=9, spacing=4)
        self.setLayout(column(self.banner, body, spacing=0))
        self._row(HEAD_ROW).title.setText(_("Unit"))

    def _row(self, index: int) -> FieldRow:
        """Return a row, and build it first if no card has yet needed so many."""
        while len(self.rows) <= index:
            self._add_row()
        return self.rows[index]

    def _add_row(self) -> None:
        index = len(self.rows)
        field_row = FieldRow()
        field = field_row.field
        field.textEdited.connect(partial(self._field_edited, index))
        field.focused.connect(partial(self._field_focused, index))
        field.returnPressed.connect(self.enter_pressed)
        field.step_wanted.connect(self.step_wanted)
        field.arrow_pressed.connect(self.arrow_pressed)
        field.space_pressed.connect(self.space_pressed)
        field.lines_pasted.connect(self.lines_pasted)
        self._rows_layout.addWidget(field_row)
        self._messages_layout.addWidget(field_row.message_row)
        self.rows.append(field_row)

    @property
    def field(self) -> CardField:
        """The field that is being typed in."""
        return self.rows[self.current].field

    @property
    def is_on_head(self) -> bool:
        """Whether the field that is being typed in is the head's."""
        return self.current == HEAD_ROW

    @property
    def texts(self) -> list[str]:
        """The text of the head, and of each box as far as the last that has any."""
        texts = [field_row.field.text() for field_row in self.rows]
        while len(texts) > 1 and not texts[-1]:
            texts.pop()
        return texts

    @property
    def has_boxes(self) -> bool:
        """Whether anything is typed in a box."""
        return len(self.texts) > 1

    @property
    def head(self) -> str | None:
        """The card's head, if it can be read."""
        reading = self.readings[HEAD_ROW].reading
        return reading.card.head if reading else None

    def card(self, before_row: int | None = None) -> Card:
        """Return the card as far as it can be read, and at most as far as a row."""
        head = self.head
        assert head is not None
        boxes = []
        for box in self.readings[1:before_row]:
            if box.error:
                break
            boxes.append(box.actions)
        return card_from_boxes(head, boxes)

    def contents(self) -> FormContents:
        """Return what `restore` needs to put the form back as it is now."""
        return FormContents(self.texts, self.note.text(), self.current)

    def restore(self, contents: FormContents) -> None:
        """Put back what was typed, so that the next key adds to it."""
        self.fill(contents.texts, contents.note, contents.current)
        self.rows[self.current].field.deselect()

    def fill(self, texts: list[str], note: str = "", current: int = HEAD_ROW) -> None:
        """Replace the text of every field, and go to a row."""
        for index in range(max(len(self.rows), len(texts))):
            self._row(index).field.setText(texts[index] if index < len(texts) else "")
        self.note.setText(note)
        self.is_recalled = False
        self._text_lengths = {index: len(text) for index, text in enumerate(texts)}
        self.go_to(current)

    def fill_with_card(self, card: Card, note: str = "") -> None:
        """Write a card into the form, and go to its last box."""
        boxes = [self.model.reader_by_look.write_box(card.head, action) for action in card.actions]
        if len(boxes) > MOST_BOXES:
            last = MOST_BOXES - 1
            boxes = [*boxes[:last], ", ".join(boxes[last:])]
        self.fill([card.head, *boxes], note, current=max(1, len(boxes)))

    def clear(self) -> None:
        """Make the form ready for the next card."""
        self.fill([""])

    def go_to(self, index: int) -> None:
        """Go to a row, and select its text."""
        self._make_current(min(max(index, HEAD_ROW), MOST_BOXES))
        # The focus moves first: Qt would hand it to some other field if its own were hidden.
        self._row(self.current).show()
        self.field.setFocus()
        self.read()
        self.field.selectAll()

    def _make_current(self, index: int) -> None:
        self.current = index
        self._opened_row = index
        self._has_insisted = False

    def put(self, text: str) -> None:
        """Replace the text of the current field."""
        self._set_text(text)
        self.read()

    def _set_text(self, text: str) -> None:
        self.field.setText(text)
        self._text_lengths[self.current] = len(text)

    def keep_as_written(self) -> bool:
        """Turn a box that cannot be read into one that is stored as it is, and return whether there was one."""
        unreadable = [index for index in self._unreadable_rows() if index != HEAD_ROW]
        if not unreadable or self.head is None or is_form(self.head):
            return False
        if self.current not in unreadable:
            self.current = unreadable[0]
        self.put(write_action(Nonsense(self.field.text().strip())))
        return True

    def _unreadable_rows(self) -> list[int]:
        return [index for index, field in enumerate(self.readings) if field.error]

    def refuse(self, index: int) -> None:
        """Stay on a field that cannot be read. Nothing is selected, or typing on would overwrite the evidence."""
        self.current = index
        self._has_insisted = True
        self.field.setFocus()
        self.field.end(False)
        self.read()
        QApplication.beep()

    def _field_focused(self, index: int) -> None:
        if index != self.current:
            self._make_current(index)
            self.read()

    def _field_edited(self, index: int, text: str) -> None:
        is_one_key = len(text) == self._text_lengths.get(index, 0) + 1
        self._text_lengths[index] = len(text)
        self.current = index
        self._has_insisted = False
        if index == HEAD_ROW and (not is_one_key or "\t" in text) and self.spread_line():
            return
        if index != HEAD_ROW and text in _DASHES:
            self._leave_field_with("-")
        elif text == ">" and index > 1 and self.rows[index - 1].field.text() == "-":
            self.field.clear()  # that dash was the tail of an arrow
            self.go_to(index - 1)
            self.put("")
        elif text == " ":
            self.put("")  # a space after the comma that has just led here
        elif self.field.cursorPosition() == len(text) and self._is_field_ended(index, text):
            self._leave_field_with(text[:-1])
        else:
            self.read()

    def _leave_field_with(self, text: str) -> None:
        self._set_text(text)
        self._read_fields()
        self.step_wanted.emit(1)

    def _is_field_ended(self, index: int, text: str) -> bool:
        """Return whether the last character of a field's text means "next box"."""
        body = text[:-1]
        ending = text[-1:]
        endings = _HEAD_ENDINGS if index == HEAD_ROW else _BOX_ENDINGS
        if not body.strip() or ending not in endings:
            return False
        field = self._read_field(index, body)
        if ending in _DOUBTFUL_ENDINGS:
            return self.model.is_complete(body, field)
        return field.reading is not None or (index != HEAD_ROW and body[-1].isdigit())

    def spread_line(self) -> bool:
        """Deal a whole line in the head's field out to the boxes, and return whether there was one.

        A pasted line is read by the look of its letters.
        """
        from voevoda.war.files.card_batch import reading_warnings  # the first painting has no need of it

        head_row = self.rows[HEAD_ROW]
        line = head_row.field.text()
        try:
            reading = self.model.reader_of_pastes.read_line(line)
        except DoubtfulCodeError:
            return False  # dealt out to the boxes, it would be read as if the master had typed it
        except UnreadableError:
            return self._spread_unreadable_line(line)
        if reading is None or not reading.card.actions or self._is_head(line):
            return False
        self.fill_with_card(reading.card, self.note.text())
        head_row.show_message(" ".join(reading_warnings(reading)), "warning")
        return True

    def _spread_unreadable_line(self, line: str) -> bool:
        """Deal a line out at its commas, if its head can be read, and stay on the first box that cannot."""
        head, colon, rest = line.partition(":")
        if not colon or not self._is_head(head):
            return False
        boxes = [box.strip() for box in rest.split(",", MOST_BOXES - 1)]
        self.fill([head, *boxes], self.note.text())
        self.refuse(min(self._unreadable_rows(), default=HEAD_ROW))
        return True

    def _is_head(self, text: str) -> bool:
        return self.model.read_head(text, keys_first=None).reading is not None

    def read(self) -> None:
        """Read every field, and show how each was read."""
        self._read_fields()
        self._show_banner()
        self._show_readings()
        self.changed.emit()

    def _read_fields(self) -> None:
        """Read every field, and show as many rows as the card needs."""
        head_text, *box_texts = self.texts
        self.readings = [self._read_head(head_text)]  # the boxes are read by it
        boxes = [self._read_box(text) for text in box_texts]
        least_boxes = max(len(boxes), self._opened_row)
        titles = box_titles(self.model, self.head, [box.actions for box in boxes], least_boxes)
        self.readings += boxes + [FieldReading()] * (len(titles) - len(boxes))
        for index, title in enumerate(titles, start=1):
            self._row(index).title.setText(title)
        for index, field_row in enumerate(self.rows):
            field_row.setVisible(index < len(self.readings))

    def _read_field(self, index: int, text: str) -> FieldReading:
        return self._read_head(text) if index == HEAD_ROW else self._read_box(text)

    def _read_head(self, text: str) -> FieldReading:
        if not text.strip():
            return FieldReading()
        field = self.model.read_head(text, self._preferences.values.keys_first)
        if field.error and field.error.start:
            # More than a unit is here, so the error worth telling is the line's.
            try:
                self.model.reader_of_pastes.read_line(text)
            except UnreadableError as error:
                return FieldReading(error=error)
        return field

    def _read_box(self, text: str) -> FieldReading:
        head = self.head
        if not head or not text.strip():
            return FieldReading()
        return self.model.read_box(head, text, self._preferences.values.keys_first)

    def _show_banner(self) -> None:
        model = self.model
        head = self.head
        if not head:
            self.banner.show_card(None, _("Next card"), _("Type a unit's code, or @ and a faction for a global form"))
        elif not is_form(head) and head not in model.view.tokens:
            self.banner.show_card(None, head, "")  # it is out of sight, and even its faction is not told
        else:
            faction = model.view.factions[model.game.faction_of(head)]
            title = str(faction.name) if is_form(head) else f"{head} · {faction.name}"
            self.banner.show_card(faction, title, model.describe_head(head))

    def _show_readings(self) -> None:
        head = self.head
        for index, field in enumerate(self.readings):
            field_row = self.rows[index]
            is_head = index == HEAD_ROW
            shown = self.model.describe_actions(head, field.actions) if head and not is_head else ""
            if field.reading and (field.reading.retyped or (is_head and field_row.field.text() != head)):
                shown = _("read as {reading}", reading=shown or self.model.names.head(head or ""))
            field_row.reading.setText(shown)

    def show_messages(self, failed_boxes: FailedBoxes, *, is_hopeless: bool) -> None:
        """Show each field's error, or else its warnings.

        The current field may only be unfinished, so its error waits, unless no more typing can mend it.
        """
        for unused_row in self.rows[len(self.readings) :]:
            unused_row.show_message("", "")
        next_number = 1  # the engine numbers a card's actions, and one field may hold several
        for index, field in enumerate(self.readings):
            if field.error:
                is_shown = index != self.current or self._has_insisted or is_hopeless
                self.rows[index].show_message(field.error.cause if is_shown else "", "error")
                continue
            count = len(field.actions)
            if index != HEAD_ROW:
                count = max(count, 1)  # an empty box is a wait
            numbers = range(next_number, next_number + count)
            next_number += count
            self.rows[index].show_message(self._describe_failures(failed_boxes, field, numbers), "warning")

    def _describe_failures(self, failed_boxes: FailedBoxes, field: FieldReading, numbers: range) -> str:
        """Put into words those failures that belong to one field, whose actions have these numbers."""
        is_global_form = is_form(self.head or "")
        sentences = []
        for step in failed_boxes:
            if step.action in field.actions and (is_global_form or step.box.number in numbers):
                sentences.append(with_rule(describe_step(step, self.model.names), step.rule))
        return " ".join(f"⚠ {sentence}" for sentence in dict.fromkeys(sentences))
