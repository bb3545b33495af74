"""The desk's part for tick cards. A master who has none sees nothing of it."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from voevoda.base.language import _, ngettext
from voevoda.ui.keys import key_name
from voevoda.ui.question_bar import Answer, QuestionBar
from voevoda.ui.widgets import button, row, shortcut
from voevoda.war.campaign.entries import CardEntered, CardLeft, Edit, PhotoDoubted, PhotoLeftOut
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.ui.cards.form import CardForm
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage

if TYPE_CHECKING:
    from voevoda.war.ui.photos.camera_view import CameraView
    from voevoda.war.ui.photos.doubt_view import DoubtView

_DOUBTS_KEY = "Ctrl+Shift+D"


class PhotoDesk(QWidget):
    """Has the buttons for waiting doubts and a watched folder, and puts a doubt or the camera in the map's place."""

    changed = Signal()  # something else is to be on the stage
    reading_chosen = Signal(object)  # the CardEntered that is to be stored

    def __init__(self, session: WarSession, stage: WarStage, form: CardForm, question_bar: QuestionBar) -> None:
        super().__init__()
        self._session = session
        self._stage = stage
        self._form = form
        self._question_bar = question_bar
        self._is_settling = False
        self._is_filming = False
        self._place = 0  # among the doubts that wait
        self._doubts_button = button("", self.open_doubts, "main")
        self._watch_button = button(_("Stop watching the folder"), self._stop_watching)
        self.setLayout(row(self._doubts_button, self._watch_button))
        shortcut(self, _DOUBTS_KEY, self.open_doubts)
        session.folder_watch_changed.connect(self.changed)

    @cached_property
    def doubt_view(self) -> "DoubtView":
        from voevoda.war.ui.photos.doubt_view import DoubtView

        view = DoubtView(self._session)
        view.chosen.connect(self._take_reading)
        view.typing_wanted.connect(self._type_over)
        view.left_out.connect(self._leave_out)
        view.came_in_time.connect(self._take_pile_as_punctual)
        view.step_wanted.connect(self._step)
        view.closed.connect(self._stop_settling)
        return view

    @cached_property
    def camera_view(self) -> "CameraView":
        from voevoda.war.ui.photos.camera_view import CameraView

        view = CameraView(self._session)
        view.closed.connect(self._close_camera)
        return view

    @property
    def _doubts(self) -> list[PhotoDoubted]:
        return list(self._session.campaign.draft.doubted_photos.values())

    @property
    def _doubt_on_show(self) -> PhotoDoubted | None:
        return self.doubt_view.doubt if self._is_settling else None

    def refresh_buttons(self) -> None:
        """Show the buttons that are needed."""
        doubts = self._doubts
        is_watching = self._session.is_watching_folder
        self.setVisible(self._session.audience.master and (bool(doubts) or is_watching))
        self._doubts_button.setVisible(bool(doubts))
        self._doubts_button.setText(f"{_describe_waiting(doubts)} ({key_name(_DOUBTS_KEY)})")
        self._watch_button.setVisible(is_watching)

    def refresh(self) -> None:
        """Show the buttons, and the doubt or the camera if one is open."""
        is_master = self._session.audience.master
        doubts = self._doubts
        self.refresh_buttons()
        if not is_master:
            self.turn_camera_off()
        if self._is_settling and not (doubts and is_master):
            self._is_settling = False
            self.doubt_view.forget()
            self._form.field.setFocus()
        if self._is_filming:
            self._stage.put(self.camera_view)
            self._focus_unless_typing(self.camera_view.done_button)
        elif self._is_settling:
            self._show_doubt(doubts)

    def _show_doubt(self, doubts: Sequence[PhotoDoubted]) -> None:
        self._place = min(self._place, len(doubts) - 1)
        doubt = doubts[self._place]
        self.doubt_view.show_doubt(doubt, self._place + 1, len(doubts), self._form.model.reader_by_look)
        self._stage.put(self.doubt_view)
        self._focus_unless_typing(self.doubt_view)

    def _focus_unless_typing(self, widget: QWidget) -> None:
        """Give a widget the keyboard again, which it loses each time that the stage is refreshed."""
        if not any(self._form.texts):
            widget.setFocus()

    def focus_doubt(self) -> bool:
        """Give the keyboard to the doubt that is on show, and return whether there is one."""
        if self._is_settling:
            self.doubt_view.setFocus()
        return self._is_settling

    # Ways in

    def take_files(self, paths: Sequence[Path]) -> None:
        """Read pictures, store their sure cards, and go on to the doubtful ones."""
        count_before = len(self._doubts)
        self._session.photo_intake.take_files(paths, then=partial(self._open_new_doubts, count_before))

    def choose_folder(self) -> None:
        """Ask for a folder, and read the pictures that come into it."""
        usual = str(self._session.campaign.path.parent)
        if name := QFileDialog.getExistingDirectory(self, _("The folder into which pictures come"), usual):
            self._session.photo_intake.start_watching(Path(name))

    def _stop_watching(self) -> None:
        self._session.photo_intake.stop_watching()
        self._form.field.setFocus()

    def open_camera(self, source: int | Path | None = None) -> None:
        """Put the camera in the map's place. By default it is the one that was last chosen."""
        start = partial(self._start_camera, source)
        if not self._session.photo_intake.is_late:
            start()
            return

        def start_pile() -> None:
            self._session.clock.begin_pile()
            start()

        self._question_bar.ask(
            _("The deadline has passed. Did the cards that you are about to show come in time?"),
            Answer(_("Yes (Enter)"), start_pile),
            Answer(_("No, they are late (Esc)"), start),
        )

    def _start_camera(self, source: int | Path | None) -> None:
        self._is_settling = False
        self._is_filming = True
        self.changed.emit()
        self.camera_view.done_button.setFocus()
        self.camera_view.start(int(self.camera_view.cameras.key) if source is None else source)

    def turn_camera_off(self) -> None:
        """Stop the camera, since the desk is being left."""
        if self._is_filming:
            self._is_filming = False
            self.camera_view.stop()

    def _close_camera(self) -> None:
        self.turn_camera_off()
        self._stage.put(self._stage.map)
        self._form.field.setFocus()
        self.open_doubts()

    # Settling

    def _open_new_doubts(self, count_before: int) -> None:
        if len(self._doubts) > count_before and not self._has_other_card:
            self.open_doubts(place=count_before)

    @property
    def _has_other_card(self) -> bool:
        """Whether the form has a half-typed card, which would be taken for the doubtful one."""
        return any(self._form.texts) and not self._is_settling

    def open_doubts(self, place: int = 0) -> None:
        """Show one of the doubtful cards, if there is any."""
        if not self._doubts or not self._session.audience.master:
            return
        if self._has_other_card:
            self._session.notified.emit(_("First store the card in the form, or clear it with Esc."), "warning")
            return
        self.turn_camera_off()
        self.resume_settling(place)
        self.changed.emit()

    @property
    def place_in_doubts(self) -> int | None:
        """Which of the doubts is on show, if any is."""
        return self._place if self._is_settling else None

    def resume_settling(self, place: int) -> None:
        """Have this doubt shown at the next refresh."""
        self._is_settling = True
        self._place = place

    def _stop_settling(self) -> None:
        self._is_settling = False
        self.doubt_view.forget()
        self._stage.put(self._stage.map)
        self._form.field.setFocus()

    def _step(self, direction: int) -> None:
        self._form.clear()
        self._place = (self._place + direction) % len(self._doubts)
        self.changed.emit()

    def with_photo(self, entry: CardEntered) -> CardEntered:
        """Return a card with the picture that is on show, if it is that card which the master is entering."""
        doubt = self._doubt_on_show
        if doubt is None or doubt.unit not in ("", entry.card.head):
            return entry
        return replace(entry, photo=replace(doubt.photo, is_settled=True), late=doubt.late)

    def _take_reading(self, card: Card) -> None:
        self._form.clear()  # it may hold a reading that the master had begun to type over
        note = self._session.campaign.draft.notes.get(card.head, "")
        self.reading_chosen.emit(self.with_photo(CardEntered(write_card(card), card, note)))

    def _type_over(self, key: str) -> None:
        """Go to the form, with the first reading in it. A key that has been struck replaces its first box."""
        form = self._form
        doubt = self._doubt_on_show
        assert doubt is not None
        if doubt.unit and form.texts[0] != doubt.unit:
            form.fill_with_card(next(iter(self.doubt_view.readings), Card(doubt.unit)))
        form.go_to(1 if doubt.unit else 0)
        if key:
            form.put(key)

    def _take_pile_as_punctual(self) -> None:
        from voevoda.war.campaign.photos import edits_for_punctual_pile

        session = self._session
        edits = edits_for_punctual_pile(session.campaign.draft, self._form.model.reader_by_look)
        count = sum(isinstance(edit, CardEntered) for edit in edits)
        if session.record(edits, ngettext("{n} tick card is stored.", "{n} tick cards are stored.", count)):
            session.clock.begin_pile()

    def _leave_out(self) -> None:
        doubt = self._doubt_on_show
        assert doubt is not None
        notice = _("{unit}: a tick card is left out", unit=doubt.unit or "?")
        edits: list[Edit] = [PhotoLeftOut(doubt.photo.picture, doubt.unit)]
        if doubt.late:  # it is then listed in the tally, as a typed one is
            edits += [CardLeft(write_card(card), card) for card in self.doubt_view.readings[:1]]
        self._form.clear()
        self._session.record(edits, notice)


def _describe_waiting(doubts: Sequence[PhotoDoubted]) -> str:
    """Count the cards that wait. They are not called doubtful after the deadline, when even the sure ones wait."""
    if any(doubt.late for doubt in doubts):
        return _("Waiting for you: {count}", count=len(doubts))
    return _("Doubtful: {count}", count=len(doubts))
