"""The desk: the form, its completions, the tally, and the map that goes with them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFileDialog, QListWidget, QScrollArea, QSizePolicy, QTabWidget

from voevoda.base.language import _
from voevoda.painting.map.marks import zone_marks
from voevoda.ui.page import Page
from voevoda.ui.question_bar import Ask
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, holding, row, shortcut, soon
from voevoda.war.campaign.entries import CardWithdrawn
from voevoda.war.files.orders import Source
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.resolve import resolve_cards
from voevoda.war.rules.visibility.secrecy import routes_of
from voevoda.war.rules.visibility.view import Route
from voevoda.war.text.turn_text import warnings_by_head
from voevoda.war.ui.cards.card_entry_model import Clerk, Faults
from voevoda.war.ui.cards.entry import Entry
from voevoda.war.ui.cards.forecaster import Forecaster
from voevoda.war.ui.cards.form import CardForm
from voevoda.war.ui.cards.intake import Intake
from voevoda.war.ui.cards.options import Option, box_options, head_options
from voevoda.war.ui.cards.tally import write_read_back, write_tally
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.session import Session
from voevoda.war.ui.workspace import Stage, Workspace

JUDGED_AMONG_FRIENDS = 300  # units; in a larger game every warning follows the typing


class Outlook(NamedTuple):
    """The turn with the cards stored so far."""

    routes: tuple[Route, ...] = ()
    warned: frozenset[str] = frozenset()


def _outlook(game: Game, cards: Sequence[Card], rulings: Sequence[Ruling]) -> Outlook:
    steps = resolve_cards(game, cards, rulings)
    return Outlook(tuple(routes_of(game, steps)), frozenset(warnings_by_head(steps)))


class Desk(Workspace):
    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.form = CardForm(self._new_clerk(), session.preferences, theme)
        self.ask = Ask()
        entry = self.entry = Entry(session, self.form, self.ask, self._faults_of)
        self.options: list[Option] = []
        self._outlook = Outlook()
        self._judged: Card | None = None
        self._half_typed: tuple[list[str], str, int] | None = None
        self._known_faults: Faults = []
        self._faults, self._outlooks = Forecaster(self), Forecaster(self)
        self._faults.ready.connect(self._show_faults)
        self._outlooks.ready.connect(self._show_outlook)
        self.intake = Intake(session, theme)
        self.intake.finished.connect(self._back_from_intake)
        stage.addWidget(self.intake)

        self.choices = QListWidget()
        self.choices.setFlow(QListWidget.Flow.LeftToRight)
        self.choices.setWrapping(True)
        self.choices.setProperty("role", "options")
        self.choices.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choices.setMinimumHeight(24)
        self.choices.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.choices.itemClicked.connect(lambda: self._leave(1))
        keys = row(spacing=4)
        for key, text, do in (
            ("F2", _("Waits"), entry.waits),
            ("F3", _("As last turn"), entry.same_as_last_turn),
            ("F4", _("Come back"), entry.come_back_later),
            ("F5", _("As written"), entry.as_written),
        ):
            keys.addWidget(made := button(f"{key} {text}", do, "small"))
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            shortcut(self, key, do)
        self.tally, self.read_back, self.tabs = Page(theme), Page(theme), QTabWidget()
        self.tabs.addTab(self.tally, _("Tally"))
        self.tabs.addTab(self.read_back, _("Read-back (F7)"))
        self.tabs.currentChanged.connect(self._write_lists)
        self.tabs.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._files = holding(
            row(button(_("Cards from a file…"), self._choose_files), button(_("Blank sheet…"), self._export))
        )
        # The form has a place of its own, so that nothing below it moves as boxes and warnings come and go.
        self._blotter = QScrollArea(widgetResizable=True)
        self._blotter.setFrameShape(QScrollArea.Shape.NoFrame)
        self._blotter.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._blotter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._blotter.setWidget(holding(upper := column(self.form, column(self.choices))))
        upper.setStretch(1, 1)
        self.setLayout(body := column(self._blotter, self.ask, keys, self.tabs, self._files, margin=10))
        body.setStretchFactor(self._blotter, 3)
        body.setStretchFactor(self.tabs, 2)

        shortcut(self, "F6", self.form.note.setFocus)
        shortcut(
            self,
            "F7",
            lambda: self.tabs.setCurrentIndex(1 - self.tabs.currentIndex() if session.audience.master else 0),
        )
        shortcut(
            self,
            "F8",
            lambda: (
                self.form.field.setFocus()
                if self.tabs.currentWidget().hasFocus()
                else self.tabs.currentWidget().setFocus()
            ),
        )
        shortcut(self, "Ctrl+I", self._choose_files)
        shortcut(self, "Ctrl+E", self._export)
        self.form.changed.connect(self._typed)
        self.form.leaving.connect(self._leave)
        self.form.entered.connect(self._enter)
        self.form.spaced.connect(self._take_choice)
        self.form.chose.connect(self._choose)
        self.form.pasted_lines.connect(self.take_text)

    def _new_clerk(self) -> Clerk:
        return Clerk(self.session.game, self.session.view, discreet=not self.session.audience.master)

    def refresh(self) -> None:
        session, master = self.session, self.session.audience.master
        if is_new := self.form.clerk.view is not session.view or self.tally.document().isEmpty():
            self._put_away(master=master)
            self.form.clerk = self._new_clerk()
            self._outlook = Outlook()
            self.form.note.setEchoMode(self.form.note.EchoMode.Normal if master else self.form.note.EchoMode.Password)
        self.tabs.setTabVisible(1, master)
        self._files.setVisible(master)
        if master:
            draft = session.campaign.draft
            work = partial(_outlook, session.game, list(draft.cards.values()), list(draft.rulings))
            self._outlooks.request(work, len(session.game.state.units))
        else:
            self._outlooks.cancel()
        if is_new or not self._outlooks.is_late:
            self._write_lists()
        self._judged = None
        self.form.read()
        if master and self.intake.sources:
            self.stage.put(self.intake)
            self.intake.read()

    def _put_away(self, *, master: bool) -> None:
        """A card that is half typed goes with the secrets, and comes back with them."""
        form = self.form
        if not master and not form.clerk.discreet:
            self._half_typed = form.texts, form.note.text(), form.current
            form.clear()
        elif master and self._half_typed:
            if not any(form.texts):
                form.fill(*self._half_typed)
            self._half_typed = None

    def opened(self) -> None:
        if self.stage.currentWidget() is not self.intake:
            self.form.field.setFocus()

    def unfinished(self) -> object:
        return self.form.texts, self.form.note.text(), self.form.current

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, tuple)
        self.form.fill(*unfinished)

    def _show_outlook(self, outlook: Outlook) -> None:
        self._outlook = outlook
        if self._outlooks.is_late and self.isVisible():
            self._write_lists()
            self._draw()

    def _write_lists(self) -> None:
        warned, draft = self._outlook.warned, self.session.campaign.draft
        if self.tabs.currentWidget() is self.tally or not self.session.audience.master:
            with self.tally as page:
                write_tally(page, self.session, warned, self.pick)
            self.read_back.clear()
        else:
            with self.read_back as page:
                write_read_back(page, draft, warned, self.pick, self._withdraw)
            self.read_back.verticalScrollBar().setValue(self.read_back.verticalScrollBar().maximum())

    def _typed(self) -> None:
        form, draft = self.form, self.session.campaign.draft
        self.ask.hide()
        self._faults.postpone()
        self._outlooks.postpone()
        if form.current == 0:
            self.options = head_options(form.clerk, form.field.text(), draft.cards)
        else:
            self.options = box_options(form.clerk, form.card(form.current), form.field.text()) if form.head else []
        self.choices.clear()
        self.choices.addItems([f"{option.text} {option.caption}".strip() for option in self.options])
        if form.current > 4:
            soon(self, lambda: self._blotter.ensureWidgetVisible(form.rows[form.current], 0, 30))
        card = form.card() if form.head else None
        if not card or not card.actions:
            self._judged = None
            self._faults.cancel()
        self._show_faults(self._faults_of(card) if card and card.actions else [])
        self._draw()

    def _judge(self, card: Card) -> None:
        clerk, draft, units = self.form.clerk, self.session.campaign.draft, len(self.session.game.state.units)
        cards, rulings = list(draft.cards.values()), list(draft.rulings)
        self._faults.request(partial(clerk.faults, card, cards, rulings), units)
        if self._faults.is_late and units <= JUDGED_AMONG_FRIENDS:
            # Until the whole turn has been played, the enemy is taken to stand still.
            self._known_faults = clerk.faults(card, clerk.friendly(card, cards), rulings)

    def _faults_of(self, card: Card) -> Faults:
        if card != self._judged:
            self._known_faults = []
            self._judged = card
            self._judge(card)
        return self._known_faults

    def _show_faults(self, faults: Faults) -> None:
        self._known_faults, text = faults, self.form.field.text()
        self.form.show_faults(faults, hopeless=not self.options and text[-1:].isdigit())

    def _draw(self) -> None:
        form = self.form
        intention = form.clerk.intention(form.card()) if form.head else None
        is_in_box = form.head and 0 < form.current < len(form.typed)
        zone = form.clerk.zone(form.card(form.current), form.typed[form.current].actions) if is_in_box else ()
        self.map.show_picture(
            Picture(
                self.session.view,
                routes=tuple(intention.routes) if intention else (),
                faint_routes=tuple(route for route in self._outlook.routes if route.unit != form.head),
                lit=tuple(dict.fromkeys(option.sector for option in self.options if option.sector)),
                ringed=(form.head,) if form.head else (),
                marks=zone_marks(zone),
            )
        )
        if intention and form.current:
            self.map.follow([intention.at])

    def _choose(self, direction: int) -> None:
        if self.options:
            start = self.choices.currentRow() if self.choices.selectedItems() else min(0, -direction)
            self.choices.setCurrentRow((start + direction) % len(self.options))

    def _take_choice(self) -> bool:
        """Put the completion that the master has moved to, if any, into the field."""
        if not self.choices.selectedItems():
            return False
        self.form.put(self.options[self.choices.currentRow()].text)
        return True

    def _await_target(self) -> bool:
        """Stay in a box whose operation card still lacks its target."""
        form, text = self.form, self.form.field.text()
        if waiting := text.startswith("#") and not form.clerk.is_complete(text, form.typed[form.current]):
            form.put(text + " ")
        return waiting

    def _leave(self, direction: int) -> None:
        form = self.form
        if direction > 0 and self._take_choice() and self._await_target():
            return
        was_on_head = form.current == 0
        self.entry.step(direction)
        if was_on_head and form.current == 1 and form.head and len(form.texts) == 1 and not form.clerk.discreet:
            self._mention_doubt(form.head)

    def _mention_doubt(self, head: str) -> None:
        """Only told: boxes put back into the form would mix with those about to be typed."""
        if doubt := self.session.campaign.draft.doubts.get(head):
            self.form.note.setText(self.form.note.text() or doubt.note)
            self.session.told.emit(
                _("Marked to come back to, with: {boxes}", boxes=", ".join(doubt.boxes) or "—"), "warning"
            )

    def _enter(self) -> None:
        if self.choices.selectedItems() or (self.form.current == 0 and len(self.form.texts) == 1 and self.form.head):
            self._leave(1)
        else:
            self.entry.enter()

    def pick(self, head: str) -> None:
        """Put a unit's card on the desk, as far as it is known."""
        draft = self.session.campaign.draft
        if self.form.clerk.discreet:
            self.form.fill_with(Card(head))
            return
        if doubt := draft.doubts.get(head):
            self.form.fill([head, *doubt.boxes], doubt.note, 1)
        else:
            self.form.fill_with(draft.cards.get(head, Card(head)), draft.notes.get(head, ""))
        self.form.recalled = True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.form.field.hasFocus() or self.form.note.hasFocus():
            self.form.clear()
        else:
            self.form.field.setFocus()

    def _withdraw(self, head: str) -> None:
        self.session.record([CardWithdrawn(head)], _("{unit}: card withdrawn", unit=head))
        self.opened()

    def map_clicked(self, sector: str, unit: str) -> None:
        form = self.form
        if form.current == 0 or form.head is None:
            if unit:
                self.pick(unit)
            return
        if not sector:
            return
        begun = form.field.text().strip() if not form.field.hasSelectedText() else ""
        fitting = [
            o.text for o in self.options if (unit and o.text.endswith(f" {unit}") and begun) or o.sector == sector
        ]
        if begun.startswith(("#", "№")) and not fitting:
            self._point_card_at(begun, unit, sector)
            return
        form.put(fitting[0] if fitting else sector)
        form.field.setFocus()
        if self._await_target():
            return
        if form.current + 1 < len(form.typed):
            self.entry.step(1)
        else:
            form.field.selectAll()

    def _point_card_at(self, begun: str, unit: str, sector: str) -> None:
        """A click adds a target to a card that is being written, and never turns it into a move."""
        form, view = self.form, self.session.view
        there = [code for code, token in view.tokens.items() if token.at == sector]
        there += [code for code, item in view.items.items() if item.at == sector]
        texts = [begun]
        if (offered := box_options(form.clerk, form.card(form.current), begun + " ")) and "=" not in begun:
            texts += [offered[0].text] * ("=" in offered[0].text)  # with no price written it is the lowest
        options = [one for text in texts for one in box_options(form.clerk, form.card(form.current), text + " ")]
        wanted = (one.text for code in (unit, *there, sector) for one in options if one.text.endswith(f" {code}"))
        if text := next(wanted, None):
            form.put(text)
            self._await_target()
        else:
            self.session.told.emit(_("This card cannot be played on that."), "warning")
        form.field.setFocus()

    def _choose_files(self) -> None:
        if self.session.audience.master:
            kinds = f"{_('Orders')} (*.txt *.csv *.tsv *.xlsx);;{_('All files')} (*)"
            folder = str(self.session.campaign.path.parent)
            self.take_files(
                [Path(name) for name in QFileDialog.getOpenFileNames(self, _("Cards from a file"), folder, kinds)[0]]
            )

    def take_files(self, paths: list[Path]) -> None:
        sources: list[Source] = []
        if paths and self.session.try_to(lambda: sources.extend(Source(p.name, Source.of(p).data) for p in paths)):
            self._preview(sources)

    def take_text(self, text: str) -> None:
        self._preview([Source(_("pasted text"), text.encode(errors="replace"))])

    def _preview(self, sources: list[Source]) -> None:
        if self.session.audience.master:
            self.intake.take(sources)
            self.refresh()
        else:
            self.session.told.emit(_("Many cards at once are taken only in the master's view."), "warning")

    def _back_from_intake(self) -> None:
        self.stage.put(self.map)
        self.refresh()
        self.opened()

    def _export(self) -> None:
        from voevoda.war.files.order_sheet import write_order_sheet

        campaign = self.session.campaign
        usual = campaign.path.with_name(f"{campaign.path.stem}-{campaign.turn}.xlsx")
        kinds = "Excel (*.xlsx);;CSV (*.csv);;TSV (*.tsv)"
        if self.session.audience.master and (
            name := QFileDialog.getSaveFileName(self, _("Blank sheet"), str(usual), kinds)[0]
        ):
            path = Path(name if Path(name).suffix else f"{name}.xlsx")
            write = partial(write_order_sheet, campaign.game, campaign.draft.cards, path)
            self.session.try_to(write, _("The sheet is saved as {file}", file=path))
