"""What the desk's keys do: moving through the form, and storing its card."""

from functools import partial

from PySide6.QtCore import QObject

from voevoda.campaign.entries import CardDoubted, CardEntered, Edit
from voevoda.console.desk.form import CardForm
from voevoda.console.session import Session
from voevoda.console.widgets import Answer, Ask, Do
from voevoda.language import _
from voevoda.war.cards import Card, Play, Wait, on_top_of
from voevoda.war.grammar import write_action, write_card


class Entry(QObject):
    def __init__(self, session: Session, form: CardForm, ask: Ask) -> None:
        super().__init__(form)
        self._session = session
        self._form = form
        self._ask = ask

    def _stay(self) -> None:
        self._form.field.setFocus()

    def _settled(self, rows: range, then: Do) -> bool:
        """Whether these fields each have one reading. If not, refuse or ask; `then` follows the answer."""
        form = self._form
        for index in rows:
            typed = form.typed[index]
            if typed.error or (index == 0 and typed.reading is None):
                form.refuse(index)
                return False
            if typed.reading and typed.rival:
                look, key = (
                    ", ".join(map(write_action, c.actions)) or c.head for c in (typed.reading.card, typed.rival)
                )
                self._ask.ask(
                    _(
                        "“{typed}” is {look} by its look, and {key} by the keys struck. "
                        "How do you type? This is asked once.",
                        typed=form.rows[index].field.text(),
                        look=look,
                        key=key,
                    ),
                    Answer(_("1. By look: {reading}", reading=look), partial(self._remember, False, then)),
                    Answer(_("2. By key: {reading}", reading=key), partial(self._remember, True, then)),
                    cancel=self._stay,
                )
                return False
        return True

    def _remember(self, keys_first: bool, then: Do) -> None:
        self._session.preferences.change(keys_first=keys_first)
        self._form.read()
        self._stay()
        then()

    def step(self, direction: int) -> None:
        form = self._form
        if direction < 0:
            form.go_to(form.current - 1)
        elif form.current == 0 and form.spread_line():
            return
        elif self._settled(range(form.current, form.current + 1), partial(self.step, 1)):
            form.go_to(form.current + 1)

    def enter(self) -> None:
        form = self._form
        if form.current == 0 and form.spread_line():
            self.enter()
        elif form.current == 0 and len(form.texts) == 1:
            self.step(1)
        elif self._settled(range(len(form.typed)), self.enter):
            self._offer(form.card(), f"{form.texts[0]}: {', '.join(form.texts[1:])}".rstrip())

    def waits(self) -> None:
        form = self._form
        if self._settled(range(1), self.waits) and form.head and not form.head.startswith("@"):
            card = Card(form.head, (Wait(),))
            self._offer(card, write_card(card))

    def same_as_last_turn(self) -> None:
        form, campaign = self._form, self._session.campaign
        if not self._settled(range(1), self.same_as_last_turn) or form.head is None:
            return
        last = campaign.draft_of(campaign.turn - 1).cards.get(form.head) if campaign.turn > 1 else None
        if last is None:
            self._session.told.emit(_("There was no such card last turn."), "warning")
        else:
            self._offer(last, write_card(last))

    def come_back_later(self) -> None:
        form = self._form
        if self._settled(range(1), self.come_back_later) and form.head:
            doubt = CardDoubted(form.head, tuple(form.texts[1:]), form.note.text().strip())
            self._store(doubt, _("{unit} is marked, to come back to.", unit=form.head))

    def as_written(self) -> None:
        if self._form.keep_as_written():
            self.enter()
        else:
            self._session.told.emit(_("F5 is for a box of a unit's card that cannot be read."), "warning")

    def _offer(self, card: Card, text: str) -> None:
        if card.is_form and not card.actions:
            self._session.told.emit(_("A global form needs at least one operation card."), "warning")
            return
        entry = CardEntered(text, card, self._form.note.text().strip())
        store = partial(self._store, entry, _("Stored: {card}", card=write_card(card)))
        old = self._session.campaign.draft.cards.get(card.head)
        if old is None or old == card or (card.is_form and set(old.actions) <= set(on_top_of(old, card).actions)):
            store()
            return
        if card.is_form:
            serials = {action.serial for action in card.actions if isinstance(action, Play)}
            old = Card(old.head, tuple(one for one in old.actions if isinstance(one, Play) and one.serial in serials))
        self._ask.ask(
            _("This card is already in.\nBefore:  {old}\nNow:  {new}", old=write_card(old), new=write_card(card)),
            Answer(_("Replace (Enter)"), store),
            Answer(_("Keep the old one (Esc)"), self._stay),
        )

    def _store(self, edit: Edit, notice: str) -> None:
        # The next player at the table must not read the last one's card.
        typed = self._form.texts, self._form.note.text(), self._form.current
        self._form.clear()
        if not self._session.record([edit], notice if self._session.audience.master else _("Stored.")):
            self._form.fill(*typed)
