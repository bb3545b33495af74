"""Fills the card form's boxes with what the master picks: a completion, or a place on the map."""

from PySide6.QtCore import QObject

from voevoda.base.language import _
from voevoda.war.ui.cards.completion_list import CompletionList
from voevoda.war.ui.cards.entry_controller import EntryController
from voevoda.war.ui.cards.form import CardForm
from voevoda.war.ui.cards.map_clicks import clicked_completion, with_clicked_target
from voevoda.war.ui.session import WarSession


class BoxFiller(QObject):
    """Puts a pick into the current field, and has the controller go on once the field is complete."""

    def __init__(
        self, session: WarSession, form: CardForm, completion_list: CompletionList, controller: EntryController
    ) -> None:
        super().__init__(form)
        self._session = session
        self._form = form
        self._completion_list = completion_list
        self._controller = controller

    def step(self, direction: int) -> None:
        """Go to the field before, or take the chosen completion and go to the next."""
        form = self._form
        if direction > 0 and self._completion_list.take_choice() and self._wait_for_target():
            return
        was_on_head = form.is_on_head
        self._controller.step(direction)
        has_begun_card = was_on_head and form.current == 1 and not form.has_boxes
        if has_begun_card and form.head and not form.model.secrets_off:
            self._mention_doubt(form.head)

    def _wait_for_target(self) -> bool:
        """Stay in a box whose operation card still lacks its target, and return whether it does."""
        form = self._form
        text = form.field.text()
        if not text.startswith("#") or form.model.is_complete(text, form.readings[form.current]):
            return False
        form.put(text + " ")
        return True

    def _mention_doubt(self, head: str) -> None:
        """Tell the boxes of a card that was put aside. In the form, they would mix with those about to be typed."""
        if doubt := self._session.campaign.draft.doubts.get(head):
            self._form.note.setText(self._form.note.text() or doubt.note)
            boxes = ", ".join(doubt.boxes) or "—"
            self._session.notified.emit(_("Marked to come back to, with: {boxes}", boxes=boxes), "warning")

    def enter(self) -> None:
        """Take the chosen completion, or else store the card."""
        form = self._form
        if self._completion_list.has_choice or (form.is_on_head and not form.has_boxes and form.head):
            self.step(1)
        else:
            self._controller.enter()

    def fill_by_click(self, sector: str, unit: str) -> None:
        """Write what was clicked on the map into the current box."""
        form = self._form
        typed = "" if form.field.hasSelectedText() else form.field.text().strip()
        completion = clicked_completion(self._completion_list.completions, typed, sector, unit)
        if completion is None and typed.startswith(("#", "№")):
            self._add_target_by_click(typed, sector, unit)
            return
        form.put(completion or sector)
        form.field.setFocus()
        if self._wait_for_target():
            return
        if form.current + 1 < len(form.readings):
            self._controller.step(1)
        else:
            form.field.selectAll()

    def _add_target_by_click(self, typed: str, sector: str, unit: str) -> None:
        """Add a target to the operation card that is being written. A click never turns it into a move."""
        form = self._form
        if text := with_clicked_target(form.model, form.card(before_row=form.current), typed, sector, unit):
            form.put(text)
            self._wait_for_target()
        else:
            self._session.notified.emit(_("This card cannot be played on that."), "warning")
        form.field.setFocus()
