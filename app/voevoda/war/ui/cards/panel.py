"""The Cards workspace: the form, its completions, the tally, and the map that goes with them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QScrollArea, QSizePolicy

from voevoda.base.language import _
from voevoda.painting.map.marks import zone_marks
from voevoda.ui.question_bar import QuestionBar
from voevoda.ui.tasks import Task, Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, call_soon, column, row, shortcut, widget_of
from voevoda.war.campaign.entries import CardWithdrawn
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.resolve import resolve_until_battles
from voevoda.war.rules.visibility.routes import routes_of
from voevoda.war.rules.visibility.view import Route, View
from voevoda.war.text.turn_text import warnings_by_head
from voevoda.war.ui.cards.batch_preview import BatchPreview
from voevoda.war.ui.cards.card_checker import CardChecker
from voevoda.war.ui.cards.card_entry_model import CardEntryModel, FailedBoxes
from voevoda.war.ui.cards.completion_list import CompletionList
from voevoda.war.ui.cards.completions import Completion
from voevoda.war.ui.cards.entry_controller import EntryController
from voevoda.war.ui.cards.file_dialogs import ask_for_card_files, save_blank_sheet
from voevoda.war.ui.cards.forecaster import Forecaster
from voevoda.war.ui.cards.form import HEAD_ROW, CardForm, FormContents
from voevoda.war.ui.cards.map_clicks import clicked_completion, with_clicked_target
from voevoda.war.ui.cards.tally import TallyTabs
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace

_BOXES_ALWAYS_IN_SIGHT = 4
_SCROLL_MARGIN = 30
_MOST_CODES_WITHOUT_WARM_UP = 600  # of sectors and units
_WARM_UP_DELAY_MS = 100  # so that the window is painted first


class _Outlook(NamedTuple):
    """How the turn would go with the cards that are stored so far."""

    routes: tuple[Route, ...] = ()
    warned: frozenset[str] = frozenset()  # the heads of the cards that have warnings


def _outlook_of(game: Game, cards: Sequence[Card], rulings: Sequence[Ruling]) -> _Outlook:
    steps = resolve_until_battles(game, cards, rulings)
    return _Outlook(tuple(routes_of(game, steps)), frozenset(warnings_by_head(steps)))


class _Unfinished(NamedTuple):
    contents: FormContents
    is_secret: bool  # they were typed in the master's view
    put_away: FormContents | None  # the master's card that waits for the secrets to come back


class CardsWorkspace(WarWorkspace):
    """The desk at which the master types cards in. It joins the form to its completions, its warnings and the map.

    A blocking task turns keys away, so none is started for a key or for storing one card.
    """

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._shown_view: View | None = None
        self._master_model: CardEntryModel | None = None
        self._warm_up = Task(self)
        self._stored_routes: tuple[Route, ...] = ()
        self._put_away: FormContents | None = None  # the card that was half typed when secrets went off
        self._checker = CardChecker(session, self)
        self._outlook_forecaster = Forecaster(self)

        self.form = CardForm(self._model_for_audience(), session.preferences, theme)
        self.question_bar = QuestionBar()
        self._controller = EntryController(session, self.form, self.question_bar, self._checker)
        self.preview = BatchPreview(session, theme)
        stage.addWidget(self.preview)
        self.completion_list = CompletionList(self.form)
        self.tabs = TallyTabs(session, theme, pick=self.open_card, withdraw=self._withdraw)

        self._lay_out()
        self._add_shortcuts()
        self._connect_parts()

    def _model_for_audience(self) -> CardEntryModel:
        session = self.session
        if not session.audience.master:
            return CardEntryModel(session.game, session.view, secrets_off=True)
        # The master's is kept while secrets are off, because a new one is slow to read its first card.
        if self._master_model is None or self._master_model.game is not session.game:
            self._master_model = CardEntryModel(session.game, session.view, secrets_off=False)
        return self._master_model

    def _lay_out(self) -> None:
        key_buttons = self._build_key_buttons()
        read_button = button(_("Cards from a file…"), self._choose_files)
        sheet_button = button(_("Blank sheet…"), self._save_blank_sheet)
        self._file_buttons = widget_of(row(read_button, sheet_button))
        self._form_area = self._build_form_area()
        body = column(self._form_area, self.question_bar, key_buttons, self.tabs, self._file_buttons, margin=10)
        self.setLayout(body)
        body.setStretchFactor(self._form_area, 3)
        body.setStretchFactor(self.tabs, 2)

    def _build_key_buttons(self) -> QHBoxLayout:
        """Return the buttons of F2 to F5, and bind those keys."""
        buttons = row(spacing=4)
        for key, text, command in (
            ("F2", _("Waits"), self._controller.store_wait),
            ("F3", _("As last turn"), self._controller.repeat_last_turn),
            ("F4", _("Come back"), self._controller.mark_for_later),
            ("F5", _("As written"), self._controller.store_as_written),
        ):
            key_button = button(f"{key} {text}", command, "small")
            key_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            buttons.addWidget(key_button)
            shortcut(self, key, command)
        return buttons

    def _build_form_area(self) -> QScrollArea:
        """Give the form a place of its own, so that nothing below it moves as boxes and warnings come and go."""
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QScrollArea.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        layout = column(self.form, column(self.completion_list))
        area.setWidget(widget_of(layout))
        layout.setStretch(1, 1)
        return area

    def _add_shortcuts(self) -> None:
        shortcut(self, "F6", self.form.note.setFocus)
        shortcut(self, "F7", self.tabs.switch)
        shortcut(self, "F8", self._switch_focus)
        shortcut(self, "Ctrl+I", self._choose_files)
        shortcut(self, "Ctrl+E", self._save_blank_sheet)

    def _connect_parts(self) -> None:
        self.form.changed.connect(self._form_changed)
        self.form.step_wanted.connect(self._step)
        self.form.enter_pressed.connect(self._enter)
        self.form.space_pressed.connect(self.completion_list.take_choice)
        self.form.arrow_pressed.connect(self.completion_list.move_choice)
        self.form.lines_pasted.connect(self.take_text)
        self.completion_list.itemClicked.connect(lambda: self._step(1))
        self._checker.checked.connect(self._show_messages)
        self._outlook_forecaster.ready.connect(self._show_outlook)
        self.preview.changed.connect(self.refresh)
        self.preview.closed.connect(self._preview_closed)

    @property
    def completions(self) -> list[Completion]:
        """The completions that are on offer."""
        return self.completion_list.completions

    def slow_work(self) -> Work | None:
        return self.preview.slow_work() if self.session.audience.master else None

    def refresh(self) -> None:
        is_master = self.session.audience.master
        is_new_view = self._shown_view is not self.session.view
        if is_new_view:
            self._take_new_view()
        self.tabs.allow_read_back(is_master)
        self._file_buttons.setVisible(is_master)
        self._request_outlook()
        if is_new_view or not self._outlook_forecaster.is_late:
            self.tabs.refresh()
        self._checker.forget()
        self.form.read()
        if is_master:
            self._refresh_preview()

    def _take_new_view(self) -> None:
        """Start afresh, because the game or the audience is another."""
        is_master = self.session.audience.master
        form = self.form
        # A card that is half typed goes with the secrets, and comes back with them.
        if not is_master and not form.model.secrets_off:
            self._put_away = form.contents()
            form.clear()
        form.model = self._model_for_audience()
        view = self.session.view
        self._shown_view = view
        if len(view.board.sectors) + len(view.tokens) > _MOST_CODES_WITHOUT_WARM_UP:
            self._warm_up.start(form.model.warm_up, _WARM_UP_DELAY_MS)
        self._stored_routes = ()
        self.tabs.warned = ()
        form.note.setEchoMode(QLineEdit.EchoMode.Normal if is_master else QLineEdit.EchoMode.Password)
        if is_master and self._put_away:  # only now, since it must be read on the map as it is
            if not any(form.texts):
                form.restore(self._put_away)
            self._put_away = None

    def _request_outlook(self) -> None:
        if not self.session.audience.master:
            self._outlook_forecaster.cancel()
            return
        game = self.session.game
        draft = self.session.campaign.draft
        work = partial(_outlook_of, game, list(draft.cards.values()), list(draft.rulings))
        self._outlook_forecaster.request(work, len(game.state.units))

    def _show_outlook(self, outlook: _Outlook) -> None:
        self._stored_routes = outlook.routes
        self.tabs.warned = outlook.warned
        if self._outlook_forecaster.is_late and self.isVisible():
            self.tabs.refresh()
            self._draw_map()

    def opened(self) -> None:
        if self.stage.currentWidget() is not self.preview:
            self.form.field.setFocus()

    def unfinished(self) -> _Unfinished:
        return _Unfinished(self.form.contents(), not self.form.model.secrets_off, self._put_away)

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self._put_away = unfinished.put_away
        if unfinished.is_secret and not self.session.audience.master:
            self._put_away = unfinished.contents
        else:
            self.form.restore(unfinished.contents)

    def _form_changed(self) -> None:
        form = self.form
        self.question_bar.hide()
        self._checker.postpone()
        self._outlook_forecaster.postpone()
        self.completion_list.refresh(entered=self.session.campaign.draft.cards)
        if form.current > _BOXES_ALWAYS_IN_SIGHT:
            call_soon(self, lambda: self._form_area.ensureWidgetVisible(form.rows[form.current], 0, _SCROLL_MARGIN))
        card = form.card() if form.head else None
        if card and card.actions:
            self._show_messages(self._checker.failed_boxes(card, form.model))
        else:
            self._checker.cancel()
            self._show_messages([])
        self._draw_map()

    def _show_messages(self, failed_boxes: FailedBoxes) -> None:
        # A code that no completion begins with will not be mended by more typing.
        is_hopeless = not self.completions and self.form.field.text()[-1:].isdigit()
        self.form.show_messages(failed_boxes, is_hopeless=is_hopeless)

    def _draw_map(self) -> None:
        form = self.form
        head = form.head
        intention = form.model.intention(form.card()) if head else None
        zone: set[str] = set()
        if head and HEAD_ROW < form.current < len(form.readings):
            zone = form.model.zone(form.card(before_row=form.current), form.readings[form.current].actions)
        picture = MapDisplay(
            self.session.view,
            routes=tuple(intention.routes) if intention else (),
            faint_routes=tuple(route for route in self._stored_routes if route.unit != head),
            lit=tuple(dict.fromkeys(completion.sector for completion in self.completions if completion.sector)),
            ringed=(head,) if head else (),
            marks=zone_marks(zone),
        )
        self.map.show_picture(picture)
        if intention and not form.is_on_head:
            self.map.follow([intention.at])

    def _step(self, direction: int) -> None:
        form = self.form
        if direction > 0 and self.completion_list.take_choice() and self._wait_for_target():
            return
        was_on_head = form.is_on_head
        self._controller.step(direction)
        has_begun_card = was_on_head and form.current == 1 and not form.has_boxes
        if has_begun_card and form.head and not form.model.secrets_off:
            self._mention_doubt(form.head)

    def _wait_for_target(self) -> bool:
        """Stay in a box whose operation card still lacks its target, and return whether it does."""
        form = self.form
        text = form.field.text()
        if not text.startswith("#") or form.model.is_complete(text, form.readings[form.current]):
            return False
        form.put(text + " ")
        return True

    def _mention_doubt(self, head: str) -> None:
        """Tell the boxes of a card that was put aside. In the form, they would mix with those about to be typed."""
        if doubt := self.session.campaign.draft.doubts.get(head):
            self.form.note.setText(self.form.note.text() or doubt.note)
            boxes = ", ".join(doubt.boxes) or "—"
            self.session.notified.emit(_("Marked to come back to, with: {boxes}", boxes=boxes), "warning")

    def _enter(self) -> None:
        form = self.form
        if self.completion_list.has_choice or (form.is_on_head and not form.has_boxes and form.head):
            self._step(1)
        else:
            self._controller.enter()

    def _switch_focus(self) -> None:
        """Move the focus from the form to the list below it, or back."""
        if self.tabs.currentWidget().hasFocus():
            self.form.field.setFocus()
        else:
            self.tabs.currentWidget().setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.form.field.hasFocus() or self.form.note.hasFocus():
            self.form.clear()
        else:
            self.form.field.setFocus()

    def open_card(self, head: str) -> None:
        """Put a unit's card on the desk, as far as it is known."""
        if self.form.model.secrets_off:
            self.form.fill_with_card(Card(head))
            return
        draft = self.session.campaign.draft
        if doubt := draft.doubts.get(head):
            self.form.fill([head, *doubt.boxes], doubt.note, current=1)
        else:
            self.form.fill_with_card(draft.cards.get(head, Card(head)), draft.notes.get(head, ""))
        self.form.is_recalled = True

    def _withdraw(self, head: str) -> None:
        self.session.record([CardWithdrawn(head)], _("{unit}: card withdrawn", unit=head))
        self.opened()

    def map_clicked(self, sector: str, unit: str) -> None:
        if self.form.is_on_head or self.form.head is None:
            if unit:
                self.open_card(unit)
        elif sector:
            self._fill_box_by_click(sector, unit)

    def _fill_box_by_click(self, sector: str, unit: str) -> None:
        form = self.form
        typed = "" if form.field.hasSelectedText() else form.field.text().strip()
        completion = clicked_completion(self.completions, typed, sector, unit)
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
        form = self.form
        if text := with_clicked_target(form.model, form.card(before_row=form.current), typed, sector, unit):
            form.put(text)
            self._wait_for_target()
        else:
            self.session.notified.emit(_("This card cannot be played on that."), "warning")
        form.field.setFocus()

    def _choose_files(self) -> None:
        if self.session.audience.master:
            self.take_files(ask_for_card_files(self, self.session.campaign.path.parent))

    def _save_blank_sheet(self) -> None:
        if self.session.audience.master:
            save_blank_sheet(self, self.session)

    def take_files(self, paths: list[Path]) -> None:
        """Show the cards of these files, for the master to store or discard."""
        if paths and self._check_batch_is_allowed():
            self.preview.take_files(paths)

    def take_text(self, text: str) -> None:
        """Show the cards of these lines, for the master to store or discard."""
        if self._check_batch_is_allowed():
            self.preview.take_text(text)

    def _check_batch_is_allowed(self) -> bool:
        if not self.session.audience.master:
            self.session.notified.emit(_("Many cards at once are taken only in the master's view."), "warning")
        return self.session.audience.master

    def _refresh_preview(self) -> None:
        self.preview.drop_if_out_of_date()
        if self.preview.has_batch:
            self.stage.put(self.preview)
            self.preview.refresh()

    def _preview_closed(self) -> None:
        self.stage.put(self.map)
        self.refresh()
        self.opened()
