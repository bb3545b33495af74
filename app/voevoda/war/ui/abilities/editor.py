"""The card editor: a form and the notation side by side, and the card in plain words."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import Name, _
from voevoda.painting.fonts import font
from voevoda.ui.page import Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label, row, say
from voevoda.war.rules.abilities.notation.card_text import read_card, retitled, write_card
from voevoda.war.rules.abilities.notation.scanner import NotationError
from voevoda.war.rules.model.ability import Ability
from voevoda.war.text.abilities import how_written, tell_ability, tell_bonus
from voevoda.war.ui.abilities.card_form import CardForm


class CardEditor(QWidget):
    changed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self._name = theme, Name()
        self.sketched: Ability | None = None  # as it was last readable, with any flaws
        self.problem = ""
        self.title, self.form = QLineEdit(maxLength=LONGEST_NAME), CardForm()
        self.notation, self.trouble, self.words = QPlainTextEdit(), label(), Page(theme)
        self.notation.setFont(font(14))
        self.notation.setTabChangesFocus(True)
        self.notation.setAcceptDrops(False)
        self.notation.setPlaceholderText(_("[2] K1\nstrength +1, zone, own"))
        left = column(row(label(_("Name"), wrap=False), self.title), self.form)
        right = column(
            label(_("Notation"), "heading"),
            self.notation,
            self.trouble,
            label(_("In plain words"), "heading"),
            self.words,
        )
        self.setLayout(halves := row(left, right, margin=10, spacing=12))
        halves.setStretch(0, 5)
        halves.setStretch(1, 4)
        self.form.edited.connect(self._form_edited)
        self.notation.textChanged.connect(self._typed)

    @property
    def name(self) -> Name:
        return retitled(self._name, " ".join(self.title.text().split()))

    @property
    def text(self) -> str:
        return self.notation.toPlainText()

    def begin(self, name: Name, text: str) -> None:
        self._name, self.sketched = name, None
        self.title.setText(str(name))
        with QSignalBlocker(self.notation):
            self.notation.setPlainText(text)
        self._typed()

    def _form_edited(self, card: Ability) -> None:
        with QSignalBlocker(self.notation):
            (cursor := self.notation.textCursor()).select(QTextCursor.SelectionType.Document)
            cursor.insertText(write_card(card))  # so that Ctrl+Z there takes it back
        self.sketched = card
        self._check()

    def _typed(self) -> None:
        try:
            self.sketched = read_card(Name(), self.text, checked=False)
        except NotationError:
            self.form.setEnabled(False)  # or it would overwrite what it cannot show
        else:
            self.form.setEnabled(True)
            self.form.show_card(self.sketched)
        self._check()

    def _check(self) -> None:
        marks, card, self.problem = [], None, ""
        try:
            card = read_card(Name(), self.text)
        except NotationError as error:
            marks, self.problem = [self._mark(error.start)], str(error)
        self.notation.setExtraSelections(marks)
        say(self.trouble, self.problem, "error")
        with self.words as page:
            for sentence in (*tell_ability(card), *map(tell_bonus, card.bonuses)) if card else ():
                page.line(sentence, gap=5)
            if card and (written := how_written("AB12", card)):
                page.line(Toned(_("Write: {card}", card=written), "faint"))
        self.changed.emit()

    def _mark(self, start: int) -> QTextEdit.ExtraSelection:
        mark, cursor, look = QTextEdit.ExtraSelection(), self.notation.textCursor(), QTextCharFormat()
        place = len(self.text[:start].encode("utf-16-le", "surrogatepass")) // 2  # as Qt counts
        cursor.setPosition(min(place, self.notation.document().characterCount() - 1))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(QColor(self._theme.error))
        mark.cursor, mark.format = cursor, look
        return mark
