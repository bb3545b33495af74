"""The editor of an ability card."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import Name, _
from voevoda.painting.fonts import font
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme
from voevoda.ui.underlines import underline_rest_of_line
from voevoda.ui.widgets import column, label, row, show_message
from voevoda.war.rules.abilities.notation.card_text import read_card, retitled, write_card
from voevoda.war.rules.abilities.notation.scanner import NotationError
from voevoda.war.rules.model.ability import Ability
from voevoda.war.text.abilities import describe_ability, describe_bonus, writing_pattern
from voevoda.war.ui.abilities.card_form import CardForm

_EXAMPLE_SERIAL = "AB12"


class CardEditor(QWidget):
    """Shows a card as a form and as notation, which follow each other, and says in plain words what it does."""

    changed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._original_name = Name()
        self.draft: Ability | None = None  # the card as it was last readable, even if it breaks the rules
        self.problem = ""  # why the card cannot be kept

        self.name_field = QLineEdit(maxLength=LONGEST_NAME)
        self.form = CardForm()
        self.notation = QPlainTextEdit()
        self.notation.setFont(font(scaled(14)))
        self.notation.setTabChangesFocus(True)
        self.notation.setAcceptDrops(False)
        self.notation.setPlaceholderText(_("[2] K1\nstrength +1, zone, own"))
        self._problem_label = label()
        self._description = TextPage(theme)
        self._lay_out()
        self.form.edited.connect(self._form_edited)
        self.notation.textChanged.connect(self._notation_edited)

    def _lay_out(self) -> None:
        left = column(row(label(_("Name"), wrap=False), self.name_field), self.form)
        right = column(
            label(_("Notation"), "heading"),
            self.notation,
            self._problem_label,
            label(_("In plain words"), "heading"),
            self._description,
        )
        halves = row(left, right, margin=10, spacing=12)
        halves.setStretch(0, 5)
        halves.setStretch(1, 4)
        self.setLayout(halves)

    @property
    def name(self) -> Name:
        """The card's name, with what is typed as its spelling in the language in use."""
        return retitled(self._original_name, " ".join(self.name_field.text().split()))

    @property
    def text(self) -> str:
        """The card as it is written in the notation."""
        return self.notation.toPlainText()

    def load(self, name: Name, text: str) -> None:
        """Begin to edit the card with this name and notation."""
        self._original_name = name
        self.draft = None
        self.name_field.setText(str(name))
        with QSignalBlocker(self.notation):
            self.notation.setPlainText(text)
        self._notation_edited()

    def _form_edited(self, card: Ability) -> None:
        with QSignalBlocker(self.notation):
            cursor = self.notation.textCursor()
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.insertText(write_card(card))  # through a cursor, so that Ctrl+Z there takes it back
        self.draft = card
        self._check()

    def _notation_edited(self) -> None:
        try:
            self.draft = read_card(Name(), self.text, checked=False)
        except NotationError:
            self.form.setEnabled(False)  # or it would overwrite what it cannot show
        else:
            self.form.setEnabled(True)
            self.form.show_card(self.draft)
        self._check()

    def _check(self) -> None:
        """Describe the card if it keeps the rules, and otherwise point to its problem."""
        try:
            card = read_card(Name(), self.text)
        except NotationError as error:
            card = None
            self.problem = str(error)
            self.notation.setExtraSelections([self._underline_from(error.start)])
        else:
            self.problem = ""
            self.notation.setExtraSelections([])
        show_message(self._problem_label, self.problem, "error")
        with self._description as page:
            if card:
                _describe_card(page, card)
        self.changed.emit()

    def _underline_from(self, start: int) -> QTextEdit.ExtraSelection:
        """Return a wavy line from this character of the notation to the end of its line."""
        position = len(self.text[:start].encode("utf-16-le", "surrogatepass")) // 2  # Qt counts in UTF-16
        cursor = self.notation.textCursor()
        cursor.setPosition(min(position, self.notation.document().characterCount() - 1))
        return underline_rest_of_line(cursor, self._theme.error)


def _describe_card(page: TextPage, card: Ability) -> None:
    for sentence in describe_ability(card):
        page.line(sentence, gap=5)
    for bonus in card.bonuses:
        page.line(describe_bonus(bonus), gap=5)
    if example := writing_pattern(_EXAMPLE_SERIAL, card):
        page.line(Styled(_("Write: {card}", card=example), "faint"))
