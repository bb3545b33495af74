"""The Cards workspace: the form, its completions, the tally, and the map that goes with them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QScrollArea, QSizePolicy

from voevoda.base.language import _
from voevoda.ui.keys import key_name
from voevoda.ui.question_bar import QuestionBar
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import Task, Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, call_soon, column, row, scrolling, shortcut, widget_of
from voevoda.war.campaign.card_sources import SecondCard
from voevoda.war.campaign.entries import CardWithdrawn
from voevoda.war.entry.card_entry_model import CardEntryModel, FailedBoxes
from voevoda.war.entry.completions import Completion
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.visibility.view import Route, View
from voevoda.war.ui.cards.batch_intake import BatchIntake
from voevoda.war.ui.cards.box_filler import BoxFiller
from voevoda.war.ui.cards.card_checker import CardChecker
from voevoda.war.ui.cards.card_on_map import draw_card
from voevoda.war.ui.cards.completion_list import CompletionList
from voevoda.war.ui.cards.entry_controller import EntryController
from voevoda.war.ui.cards.forecaster import Forecaster
from voevoda.war.ui.cards.form import CardForm, FormContents
from voevoda.war.ui.cards.outlook import Outlook, outlook_of
from voevoda.war.ui.cards.tally import TallyTabs
from voevoda.war.ui.photos.photo_desk import PhotoDesk
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace

if TYPE_CHECKING:
    from voevoda.war.ui.cards.batch_preview import BatchPreview
    from voevoda.war.ui.clock.pile_bar import PileBar

_BOXES_ALWAYS_IN_SIGHT = 4
_SCROLL_MARGIN = 30
_MOST_FORM_HEIGHT = 380  # a taller window gives the rest to the tally
_MOST_CODES_WITHOUT_WARM_UP = 600  # of sectors and units
_WARM_UP_DELAY_MS = 100  # so that the window is painted first


class _Unfinished(NamedTuple):
    contents: FormContents
    is_secret: bool  # they were typed in the master's view
    put_away: FormContents | None  # the master's card that waits for the secrets to come back
    place_in_doubts: int | None  # of the doubtful tick card on show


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
        self._pile_bar: PileBar | None = None
        self._checker = CardChecker(session, self)
        self._outlook_forecaster = Forecaster(self)

        self.form = CardForm(self._model_for_audience(), session.preferences, theme)
        self.question_bar = QuestionBar()
        self.photos = PhotoDesk(session, stage, self.form, self.question_bar)
        self._controller = EntryController(session, self.form, self.question_bar, self._checker, self.photos.with_photo)
        self._intake = BatchIntake(session, stage, theme)
        self.completion_list = CompletionList(self.form)
        self._filler = BoxFiller(session, self.form, self.completion_list, self._controller)
        self.tabs = TallyTabs(
            session, theme, pick=self.open_card, pick_left=self._open_left_card, withdraw=self._withdraw
        )

        self._lay_out()
        self._add_shortcuts()
        self._connect_parts()

    def _model_for_audience(self) -> CardEntryModel:
        session = self.session
        if session.learner:
            from voevoda.war.ui.computer.lesson import learners_model

            return learners_model(session)
        if not session.audience.master:
            return CardEntryModel(session.game, session.view, secrets_off=True)
        # The master's is kept while secrets are off, because a new one is slow to read its first card.
        if self._master_model is None or self._master_model.game is not session.game:
            self._master_model = CardEntryModel(session.game, session.view, secrets_off=False)
        return self._master_model

    def _lay_out(self) -> None:
        key_buttons = self._build_key_buttons()
        self._form_area = self._build_form_area()
        body = column(self._form_area, self.question_bar, key_buttons, self.tabs, self.photos, self._intake, margin=10)
        self.setLayout(body)
        self._body = body
        body.setStretchFactor(self._form_area, 11)
        body.setStretchFactor(self.tabs, 10)

    def _build_key_buttons(self) -> QHBoxLayout:
        """Return the buttons of F2 to F5, and bind those keys."""
        buttons = row(spacing=4)
        for key, text, command in (
            ("F2", _("Waits"), self._controller.store_wait),
            ("F3", _("As last turn"), self._controller.repeat_last_turn),
            ("F4", _("Come back"), self._controller.mark_for_later),
            ("F5", _("As written"), self._controller.store_as_written),
        ):
            key_button = button(f"{key_name(key)} {text}", command, "small")
            key_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            buttons.addWidget(key_button)
            shortcut(self, key, command)
        return buttons

    def _build_form_area(self) -> QScrollArea:
        """Give the form a place of its own, so that nothing below it moves as boxes and warnings come and go."""
        layout = column(self.form, column(self.completion_list))
        layout.setStretch(1, 1)
        area = scrolling(widget_of(layout))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        area.setMaximumHeight(scaled(_MOST_FORM_HEIGHT))
        return area

    def _add_shortcuts(self) -> None:
        shortcut(self, "F6", self.form.note.setFocus)
        shortcut(self, "F7", self.tabs.switch)
        shortcut(self, "F8", self._switch_focus)
        shortcut(self, "Ctrl+I", self._intake.choose_files)
        shortcut(self, "Ctrl+E", self._intake.save_blank_sheet)

    def _connect_parts(self) -> None:
        self.form.changed.connect(self._form_changed)
        self.form.step_wanted.connect(self._filler.step)
        self.form.enter_pressed.connect(self._filler.enter)
        self.form.space_pressed.connect(self.completion_list.take_choice)
        self.form.arrow_pressed.connect(self.completion_list.move_choice)
        self.form.lines_pasted.connect(self.take_text)
        self.completion_list.itemClicked.connect(lambda: self._filler.step(1))
        self._checker.checked.connect(self._show_messages)
        self._outlook_forecaster.ready.connect(self._show_outlook)
        self._intake.changed.connect(self.refresh)
        self._intake.pictures_given.connect(self.photos.take_files)
        self._intake.closed.connect(self._preview_closed)
        self.photos.changed.connect(self._refresh_if_open)
        self.photos.reading_chosen.connect(self._controller.store_settled)
        self.tabs.tally.second_card_picked.connect(self._ask_about_second_card)
        self.session.clock.changed.connect(self._show_pile)
        self._show_pile()

    def _show_pile(self) -> None:
        clock = self.session.clock
        if clock.has_pile and self._pile_bar is None:
            from voevoda.war.ui.clock.pile_bar import PileBar

            self._pile_bar = PileBar(clock)
            self._body.insertWidget(self._body.indexOf(self.question_bar), self._pile_bar)
        if self._pile_bar:
            self._pile_bar.setVisible(clock.has_pile)

    @property
    def completions(self) -> list[Completion]:
        """The completions that are on offer."""
        return self.completion_list.completions

    @property
    def preview(self) -> "BatchPreview":
        """The preview of many cards at once."""
        return self._intake.preview

    def slow_work(self) -> Work | None:
        return self._intake.slow_work()

    def refresh(self) -> None:
        is_master = self.session.audience.master
        is_new_view = self._shown_view is not self.session.view
        if is_new_view:
            self._take_new_view()
        self.tabs.allow_read_back(is_master)
        self._request_outlook()
        if is_new_view or not self._outlook_forecaster.is_late:
            self.tabs.refresh()
        self._checker.forget()
        self.form.read()
        self.photos.refresh()
        self._intake.refresh()

    def show_arrivals(self) -> bool:
        """Bring the tally and the map up to date. The form, its completions and any question stay as they are."""
        if self._shown_view is not self.session.view:
            if self.question_bar.isVisible() or self._intake.is_previewing:
                return False
            self._take_new_view()
            self.form.read()
        self._checker.forget()
        self._request_outlook()
        self.tabs.refresh()
        self.photos.refresh_buttons()
        if not self._outlook_forecaster.is_late:
            self._draw_map()
        return True

    @property
    def is_in_use(self) -> bool:
        return self.question_bar.isVisible() or self._intake.is_previewing

    def _refresh_if_open(self) -> None:
        if self.isVisible():
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # the window is not merely minimised
            self.photos.turn_camera_off()

    def _take_new_view(self) -> None:
        """Start afresh, because the game or the audience is another."""
        is_master = self.session.audience.master
        form = self.form
        # A card that is half typed goes with the secrets, and comes back with them.
        if not is_master and form.model is self._master_model:
            self._put_away = form.contents()
            form.clear()
        form.model = self._model_for_audience()
        view = self.session.view
        self._shown_view = view
        if len(view.board.sectors) + len(view.tokens) > _MOST_CODES_WITHOUT_WARM_UP:
            self._warm_up.start(form.model.warm_up, _WARM_UP_DELAY_MS)
        self._stored_routes = ()
        self.tabs.tally.warned = ()
        form.note.setEchoMode(QLineEdit.EchoMode.Normal if is_master else QLineEdit.EchoMode.Password)
        if is_master and self._put_away:  # only now, since it must be read on the map as it is
            if not any(form.texts):
                form.restore(self._put_away)
            self._put_away = None

    def _request_outlook(self) -> None:
        if self.form.model.secrets_off:
            self._outlook_forecaster.cancel()
            return
        game = self.form.model.game
        cards = list(self.session.cards_on_desk().values())
        work = partial(outlook_of, game, cards, list(self.session.campaign.draft.rulings))
        self._outlook_forecaster.request(work, len(game.state.units))

    def _show_outlook(self, outlook: Outlook) -> None:
        self._stored_routes = outlook.routes
        self.tabs.tally.warned = outlook.warned
        if self._outlook_forecaster.is_late and self.isVisible():
            self.tabs.refresh()
            self._draw_map()

    def opened(self) -> None:
        if not self._intake.is_previewing and not self.photos.focus_doubt():
            self.form.field.setFocus()

    def unfinished(self) -> _Unfinished:
        return _Unfinished(
            self.form.contents(), self.form.model is self._master_model, self._put_away, self.photos.place_in_doubts
        )

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self._put_away = unfinished.put_away
        if unfinished.is_secret and not self.session.audience.master:
            self._put_away = unfinished.contents
        else:
            self.form.restore(unfinished.contents)
        if unfinished.place_in_doubts is not None:
            self.photos.resume_settling(unfinished.place_in_doubts)
            self._refresh_if_open()

    def _form_changed(self) -> None:
        form = self.form
        if self.question_bar.hasFocus():
            form.field.setFocus()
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
        draw_card(self.map, self.session.view, self.form, self.completions, self._stored_routes)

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
            self.photos.focus_doubt()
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
            self.form.fill_with_card(self.session.cards_on_desk().get(head, Card(head)), draft.notes.get(head, ""))
        self.form.is_recalled = True

    def _open_left_card(self, head: str) -> None:
        left = self.session.campaign.draft.left[head]
        self.form.fill_with_card(left.card, left.note)

    def _ask_about_second_card(self, second: SecondCard) -> None:
        from voevoda.war.ui.cards.second_cards import ask_about_second_card

        ask_about_second_card(self.session, self.question_bar, second, then=self.opened)

    def _withdraw(self, head: str) -> None:
        self.session.record([CardWithdrawn(head)], _("{unit}: card withdrawn", unit=self.session.names.head(head)))
        self.opened()

    def map_clicked(self, sector: str, unit: str) -> None:
        if self.form.is_on_head or self.form.head is None:
            if unit:
                self.open_card(unit)
        elif sector:
            self._filler.fill_by_click(sector, unit)

    def take_files(self, paths: list[Path]) -> None:
        """Read the pictures among these files. Show the cards of the others, for the master to store or discard."""
        self._intake.take_files(paths)

    def take_text(self, text: str) -> None:
        """Show the cards of these lines, for the master to store or discard."""
        self._intake.take_text(text)

    def _preview_closed(self) -> None:
        self.refresh()
        self.opened()
