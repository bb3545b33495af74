"""What the desk's keys do: moving through the form, and storing its card."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from voevoda.base.language import _
from voevoda.ui.question_bar import Answer, Ask
from voevoda.ui.widgets import Do
from voevoda.war.campaign.entries import CardDoubted, CardEntered, Edit
from voevoda.war.rules.model.cards import Card, Play, Wait, is_form, on_top_of
from voevoda.war.rules.orders import write_action, write_card
from voevoda.war.text.sentences import tell
from voevoda.war.ui.cards.card_entry_model import Faults
from voevoda.war.ui.cards.form import CardForm
from voevoda.war.ui.session import Session


class Entry(QObject):
    def __init__(self, session: Session, form: CardForm, ask: Ask, faults_of: Callable[[Card], Faults]) -> None:
        super().__init__(form)
        self._session = session
        self._form = form
        self._ask = ask
        self._faults_of = faults_of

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
                    Answer(_("← By look: {reading}", reading=look), partial(self._remember, False, then)),
                    Answer(_("→ By key: {reading}", reading=key), partial(self._remember, True, then)),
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
            form.field.end(False)
        elif form.current and form.typed[form.current].error:
            form.go_to(form.current + 1)  # its error stays beside it, and Enter comes back to it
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
        if len(form.texts) > 1:
            self.enter()  # it waits from here on
        elif self._settled(range(1), self.waits) and form.head and not is_form(form.head):
            card = Card(form.head, (Wait(),))
            self._offer(card, write_card(card))

    def same_as_last_turn(self) -> None:
        form, campaign = self._form, self._session.campaign
        if not self._settled(range(1), self.same_as_last_turn) or form.head is None:
            return
        last = campaign.draft_of(campaign.turn - 1).cards.get(form.head) if campaign.turn > 1 else None
        if len(form.texts) > 1:
            self._session.told.emit(_("F3 is for a card whose boxes are still empty."), "warning")
        elif last is None:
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
        session, form = self._session, self._form
        if not card.actions:
            empty = (
                _("A global form needs at least one operation card.")
                if card.is_form
                else _("The card is empty. F2 makes the unit wait.")
            )
            session.told.emit(empty, "warning")
            return
        # A note outlives a retyped card, unless the master has had it in the form and cleared it.
        kept = "" if form.recalled or card.is_form else session.campaign.draft.notes.get(card.head, "")
        entry = CardEntered(text, card, form.note.text().strip() or kept)
        warnings = [f"⚠ {tell(step, session.names)}" for step in self._faults_of(card)[:1]]
        store = partial(
            self._store, entry, " ".join([_("Stored: {card}", card=write_card(card)), *warnings]), warned=bool(warnings)
        )
        old = session.campaign.draft.cards.get(card.head)
        adds = old and card.is_form and len(on_top_of(old, card).actions) == len(old.actions + card.actions)
        # With secrets off, even that a card is the same as the earlier one is not told.
        if old is None or adds or (old == card and session.audience.master):
            store()
            return
        if card.is_form:
            serials = {action.serial for action in card.actions if isinstance(action, Play)}
            old = Card(old.head, tuple(one for one in old.actions if isinstance(one, Play) and one.serial in serials))
        both = _("This card is already in.\nBefore:  {old}\nNow:  {new}", old=write_card(old), new=write_card(card))
        self._ask.ask(
            # A slip in the code must not show one player another's orders.
            both
            if session.audience.master
            else _("This card is already in. With secrets off, the earlier one is not shown."),
            Answer(_("Replace (Enter)"), store),
            Answer(_("Keep the old one (Esc)"), self._stay),
        )

    def _store(self, edit: Edit, notice: str, *, warned: bool = False) -> None:
        session, form = self._session, self._form
        if not session.audience.master:  # the next player at the table must not read the last one's card
            notice = "⚠ " + _("Stored, with a warning.") if warned else _("Stored.")
        typed = form.texts, form.note.text(), form.current
        form.clear()
        if not session.record([edit], notice):
            form.fill(*typed)
        elif warned:
            session.told.emit(notice, "warning")
