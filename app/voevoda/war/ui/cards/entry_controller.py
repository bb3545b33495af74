"""What the desk's keys do: moving through the form, and storing its card."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject

from voevoda.base.language import _
from voevoda.ui.keys import key_name
from voevoda.ui.question_bar import Answer, QuestionBar
from voevoda.ui.widgets import Callback
from voevoda.war.campaign.entries import CardDoubted, CardEntered, Edit
from voevoda.war.rules.model.cards import Card, Play, Wait, is_form, merge_cards
from voevoda.war.rules.orders.writer import write_action, write_card
from voevoda.war.text.names import comma_list
from voevoda.war.text.step_sentences import describe_step
from voevoda.war.ui.cards.card_checker import CardChecker
from voevoda.war.ui.cards.form import HEAD_ROW, CardForm
from voevoda.war.ui.clock.late_cards import Settled, settle_lateness
from voevoda.war.ui.session import WarSession


class EntryController(QObject):
    """Carries out the keys that leave a field or store a card, and asks whatever must be asked first."""

    def __init__(
        self,
        session: WarSession,
        form: CardForm,
        question_bar: QuestionBar,
        checker: CardChecker,
        with_photo: Callable[[CardEntered], CardEntered],
    ) -> None:
        super().__init__(form)
        self._session = session
        self._form = form
        self._question_bar = question_bar
        self._checker = checker
        self._with_photo = with_photo  # it joins a card to the doubtful picture that it settles

    def step(self, direction: int) -> None:
        """Go to the next field if the direction is 1, or to the one before if it is -1."""
        form = self._form
        if direction < 0:
            form.go_to(form.current - 1)
            form.field.end(False)
        elif not form.is_on_head and form.readings[form.current].error:
            form.go_to(form.current + 1)  # its error stays beside it, and Enter comes back to it
        elif form.is_on_head and form.spread_line():
            return
        elif self._check_fields([form.current], retry=partial(self.step, 1)):
            form.go_to(form.current + 1)

    def enter(self) -> None:
        """Store the card, or go on to its first box if only its head is typed."""
        form = self._form
        if form.is_on_head and form.spread_line():
            self.enter()
        elif form.is_on_head and not form.has_boxes:
            self.step(1)
        elif self._check_fields(range(len(form.readings)), retry=self.enter):
            head_text, *box_texts = form.texts
            self._submit(form.card(), f"{head_text}: {', '.join(box_texts)}".rstrip())

    def store_wait(self) -> None:
        """Store a card on which the unit waits (F2)."""
        form = self._form
        if form.has_boxes:
            self.enter()  # the unit waits once its boxes run out
        elif self._check_fields([HEAD_ROW], retry=self.store_wait) and form.head and not is_form(form.head):
            card = Card(form.head, (Wait(),))
            self._submit(card, write_card(card))

    def repeat_last_turn(self) -> None:
        """Store the card that the unit had last turn (F3)."""
        form = self._form
        campaign = self._session.campaign
        if not self._check_fields([HEAD_ROW], retry=self.repeat_last_turn) or form.head is None:
            return
        last_card = campaign.draft_of(campaign.turn - 1).cards.get(form.head) if campaign.turn > 1 else None
        if form.has_boxes:
            self._warn(_("{key} is for a card whose boxes are still empty.", key=key_name("F3")))
        elif last_card is None:
            self._warn(_("There was no such card last turn."))
        else:
            self._submit(last_card, write_card(last_card))

    def mark_for_later(self) -> None:
        """Put a doubtful card aside with its boxes as they are typed, to come back to (F4)."""
        form = self._form
        if self._check_fields([HEAD_ROW], retry=self.mark_for_later) and form.head:
            doubt = CardDoubted(form.head, tuple(form.texts[1:]), form.note.text().strip())
            notice = _("{unit} is marked, to come back to.", unit=self._session.names.head(form.head))
            self._store(doubt, self._fit_for_audience(notice))

    def store_as_written(self) -> None:
        """Keep a box that cannot be read as the player wrote it, and store the card (F5)."""
        if self._form.keep_as_written():
            self.enter()
        else:
            self._warn(_("{key} is for a box of a unit's card that cannot be read.", key=key_name("F5")))

    def _warn(self, warning: str) -> None:
        self._session.notified.emit(warning, "warning")

    def _focus_form(self) -> None:
        self._form.field.setFocus()

    def _check_fields(self, rows: Iterable[int], retry: Callback) -> bool:
        """Return whether each of these fields has one reading. If not, refuse it, or ask and then call `retry`."""
        form = self._form
        for index in rows:
            field = form.readings[index]
            if field.error or (index == HEAD_ROW and field.reading is None):
                form.refuse(index)
                return False
            if field.reading and field.card_by_key:
                self._ask_way_of_typing(form.rows[index].field.text(), field.reading.card, field.card_by_key, retry)
                return False
        return True

    def _ask_way_of_typing(self, typed: str, card_by_look: Card, card_by_key: Card, then: Callback) -> None:
        look = _write_field(card_by_look)
        key = _write_field(card_by_key)
        question = _(
            "“{typed}” is {look} by its look, and {key} by the keys struck. How do you type? This is asked once.",
            typed=typed,
            look=look,
            key=key,
        )
        remember = partial(self._remember_way_of_typing, then)
        self._question_bar.ask(
            question,
            Answer(_("← By look: {reading}", reading=look), partial(remember, keys_first=False)),
            Answer(_("→ By key: {reading}", reading=key), partial(remember, keys_first=True)),
            cancel=self._focus_form,
        )

    def _remember_way_of_typing(self, then: Callback, *, keys_first: bool) -> None:
        self._session.preferences.change(keys_first=keys_first)
        self._form.read()
        self._focus_form()
        then()

    def _submit(self, card: Card, text: str) -> None:
        """Store a card, unless it is empty. If it would replace another, ask first."""
        session = self._session
        if not card.actions:
            if card.is_form:
                self._warn(_("A global form needs at least one operation card."))
            else:
                self._warn(_("The card is empty. {key} makes the unit wait.", key=key_name("F2")))
            return
        if session.learner and session.game.faction_of(card.head) != session.learner:
            self._warn(_("{unit} is not yours to order.", unit=session.names.head(card.head)))
            return
        entry = self._with_photo(CardEntered(text, card, self._note_for(card)))
        notice, has_warning = self._notice_for(card)
        earlier = session.campaign.draft.cards.get(card.head)

        def store(settled: Settled) -> None:
            if session.campaign.draft.cards.get(card.head) == earlier:
                self._store_card(settled, notice=notice, has_warning=has_warning)
            else:  # another has come by phone while the master was being asked
                self._submit(card, text)

        settle = partial(self._settle_lateness, entry, store)
        # With secrets off, even that a card is the same as the earlier one is not told.
        is_same = earlier == card and session.audience.master
        if earlier is None or _only_adds_to(earlier, card) or is_same or self._is_computers(card.head):
            settle()
        else:
            self._ask_to_replace(earlier, card, settle)

    def _is_computers(self, head: str) -> bool:
        return bool(self._session.campaign.draft.computer_faction(head))

    def _settle_lateness(self, entry: CardEntered, store: Callable[[Settled], object]) -> None:
        """Have a card stored once it is known whether it is late. A late one that is recalled and mended stays so."""
        if entry.photo:  # that was known when it was photographed
            store(Settled([entry], "late" if entry.late else "in time", new_cards=1))
        elif self._form.is_recalled and entry.card.head in self._session.campaign.draft.late:
            store(Settled([replace(entry, late=True)], "late", new_cards=1))
        elif self._form.is_recalled and self._is_computers(entry.card.head):  # the master is only reviewing it
            store(Settled([entry], "in time", new_cards=1))
        else:
            settle_lateness(self._session, self._question_bar, [entry], store, cancel=self._focus_form)

    def _store_card(self, settled: Settled, *, notice: str, has_warning: bool) -> None:
        (edit,) = settled.edits
        notice = settled.notice(self._fit_for_audience(notice, has_warning=has_warning))
        self._store(edit, notice, has_warning=has_warning or settled.verdict == "left")

    def _fit_for_audience(self, notice: str, *, has_warning: bool = False) -> str:
        """Return a notice as it may be shown. The next player at the table must not read the last one's card."""
        if self._session.audience.master or self._session.learner:
            return notice
        return "⚠ " + _("Stored, with a warning.") if has_warning else _("Stored.")

    def store_settled(self, entry: CardEntered) -> None:
        """Store the reading that the master has chosen for a doubtful tick card. The form is left as it is."""
        notice, has_warning = self._notice_for(entry.card)
        notice = Settled([entry], "late" if entry.late else "in time", new_cards=1).notice(notice)
        if self._session.record([entry], notice) and has_warning:
            self._warn(notice)

    def _notice_for(self, card: Card) -> tuple[str, bool]:
        """Return the notice that a card is stored, and whether there is a warning in it."""
        names = self._session.names
        notice = _("Stored: {card}", card=names.card(card))
        failed_boxes = self._checker.failed_boxes(card, self._form.model)
        if failed_boxes:
            notice += f" ⚠ {describe_step(failed_boxes[0], names)}"
        return notice, bool(failed_boxes)

    def _note_for(self, card: Card) -> str:
        if note := self._form.note.text().strip():
            return note
        # A note outlives a retyped card, unless the master has had it in the form and cleared it.
        if self._form.is_recalled or card.is_form:
            return ""
        return self._session.campaign.draft.notes.get(card.head, "")

    def _ask_to_replace(self, earlier: Card, card: Card, store: Callback) -> None:
        if self._session.audience.master or self._session.learner:
            names = self._session.names
            replaced = names.card(_replaced_part(earlier, card))
            entries = self._session.campaign.draft.sources.standing(card.head)
            if senders := dict.fromkeys(entry.sender.name for entry in entries if entry.sender):
                replaced += f" ← {comma_list(senders)}"
            question = _("This card is already in.\nBefore:  {old}\nNow:  {new}", old=replaced, new=names.card(card))
        else:
            # A slip in the unit's code must not show one player another's orders.
            question = _("This card is already in. With secrets off, the earlier one is not shown.")
        self._question_bar.ask(
            question,
            Answer(_("Replace (Enter)"), store),
            Answer(_("Keep the old one (Esc)"), self._focus_form),
        )

    def _store(self, edit: Edit, notice: str, *, has_warning: bool = False) -> None:
        """Record an edit and clear the form. If the edit is refused, the form gets its text back."""
        contents = self._form.contents()
        self._form.clear()
        if not self._session.record([edit], notice):
            self._form.restore(contents)
        elif has_warning:
            self._warn(notice)


def _write_field(card: Card) -> str:
    """Write what one field was read as: the actions of a box, or else the head."""
    return ", ".join(map(write_action, card.actions)) or card.head


def _only_adds_to(earlier: Card, card: Card) -> bool:
    """Return whether a card is a global form that replaces nothing on the earlier one."""
    return card.is_form and len(merge_cards(earlier, card).actions) == len(earlier.actions) + len(card.actions)


def _replaced_part(earlier: Card, card: Card) -> Card:
    """Return all of a unit's earlier card, or those operation cards of a global form that are written again."""
    if not card.is_form:
        return earlier
    serials = {action.serial for action in card.actions if isinstance(action, Play)}
    plays = tuple(action for action in earlier.actions if isinstance(action, Play) and action.serial in serials)
    return Card(earlier.head, plays)
