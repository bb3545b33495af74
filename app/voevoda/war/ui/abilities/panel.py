"""The Abilities workspace. It ties the deck, the card editor and the forms together."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFileDialog, QStackedWidget, QTabWidget, QWidget

from voevoda.base import progress
from voevoda.base.codes import in_code_order
from voevoda.base.language import Name, _, words_of
from voevoda.ui.keys import key_name
from voevoda.ui.page import TextPage
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, row, shortcut, widget_of
from voevoda.war.files.decks import SAMPLE_DECK, cards_to_add, new_card_key, read_deck, write_deck
from voevoda.war.rules.abilities.notation.card_text import read_card, write_card
from voevoda.war.rules.model import deeds
from voevoda.war.text.deeds import describe_deed
from voevoda.war.text.names import comma_list
from voevoda.war.ui.abilities.deed_forms import AbilityForms
from voevoda.war.ui.abilities.editor import CardEditor
from voevoda.war.ui.abilities.pages import FormBuilder, PageActions, write_deck_page, write_in_play_page
from voevoda.war.ui.abilities.tryout_panel import TryoutPanel
from voevoda.war.ui.deed_form import DeedFormSlot, DeedFormView
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace


class _OpenCard(NamedTuple):
    """The card in the editor, as it was when it was opened."""

    key: str  # in the deck; empty for a new card
    name: str
    text: str


class _Unfinished(NamedTuple):
    open_card: _OpenCard | None
    name: Name
    text: str


class AbilitiesWorkspace(WarWorkspace):
    """Lists the deck and what is in play. While a card is edited, the editor takes the map's place."""

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._open_card: _OpenCard | None = None
        self.editor = CardEditor(theme)
        stage.addWidget(self.editor)
        self._lists_side = self._build_lists_side()
        self._editing_side = self._build_editing_side()
        self._sides = QStackedWidget()
        self._sides.addWidget(self._lists_side)
        self._sides.addWidget(self._editing_side)
        self.setLayout(column(self._sides, margin=10))

    def _build_lists_side(self) -> QWidget:
        self.deck_page = TextPage(self.theme)
        self.in_play_page = TextPage(self.theme)
        new_button = button(_("New card"), self._new_card, "main")
        file_buttons = row(
            button(_("Add the samples"), partial(self.take_file, SAMPLE_DECK), "small"),
            button(_("Import…"), self._import, "small"),
            button(_("Export…"), self._export, "small"),
        )
        self.tabs = QTabWidget()
        self.tabs.addTab(widget_of(column(new_button, self.deck_page, file_buttons)), _("Deck"))
        self.tabs.addTab(self.in_play_page, _("In play"))
        self.slot = DeedFormSlot(self.session)
        self.slot.opening.connect(self.refresh)
        self.slot.closed.connect(self._refresh_and_focus)
        layout = column(self.tabs, self.slot, None)
        layout.setStretch(0, 1)
        return widget_of(layout)

    def _build_editing_side(self) -> QWidget:
        self.tryout = TryoutPanel(self.session, self.theme, self.editor)
        buttons = row(
            button(_("Keep the card ({key})", key=key_name("Ctrl+S")), self._keep_card, "main"),
            button(_("Discard changes"), self._close_editor),
        )
        side = widget_of(column(self.tryout, buttons))
        shortcut(side, "Ctrl+S", self._keep_card)
        return side

    @property
    def _is_editing(self) -> bool:
        return self._open_card is not None

    def refresh(self) -> None:
        if self._is_editing:
            self._sides.setCurrentWidget(self._editing_side)
            self.stage.put(self.editor)
            self.tryout.refresh()
        else:
            self._sides.setCurrentWidget(self._lists_side)
            self.stage.put(self.map)
            self._refresh_lists()
            self.map.show_picture(MapDisplay(self.session.view))

    def _refresh_lists(self) -> None:
        self.tabs.setVisible(self.slot.form is None)
        actions = PageActions(self._open_form, self._do_deed, self._edit_card, self._copy_card)
        with self.deck_page as page:
            write_deck_page(page, self.session, actions)
        with self.in_play_page as page:
            write_in_play_page(page, self.session, actions)

    def opened(self) -> None:
        if self._is_editing:
            self.editor.name_field.setFocus()
        else:
            (self.slot.form or self.tabs).setFocus()

    def _refresh_and_focus(self) -> None:
        self.refresh()
        self.opened()

    def audience_changed(self) -> None:
        self.slot.clear()

    def undo(self) -> bool:
        return self._is_editing  # the campaign is out of sight

    def redo(self) -> bool:
        return self._is_editing

    def unfinished(self) -> _Unfinished:
        return _Unfinished(self._open_card, self.editor.name, self.editor.text)

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self._open_card = unfinished.open_card
        self.editor.load(unfinished.name, unfinished.text)

    def closing_question(self) -> str:
        card = self._open_card
        if card and (card.name != str(self.editor.name) or card.text != self.editor.text):
            return _("The card in the editor is not kept. Discard it?")
        return ""

    def map_clicked(self, sector: str, unit: str) -> None:
        form = self.slot.form
        if form is None:
            return
        if "owners" not in form.fields:
            form.choose_clicked(unit, sector)
        elif unit:
            self._toggle_owner(form, unit)

    def _toggle_owner(self, form: DeedFormView, unit: str) -> None:
        """Add a unit to the card's owners, or take it out. The card goes to its faction, and other owners drop out."""
        tokens = self.session.view.tokens
        faction = tokens[unit].faction
        form.choose_clicked(faction)
        codes = set(words_of(form.values["owners"].upper())) ^ {unit}
        owners = [code for code in codes if code in tokens and tokens[code].faction == faction]
        form.set_value("owners", comma_list(in_code_order(owners)))

    def _open_form(self, build_form: FormBuilder) -> None:
        self.slot.open(build_form(AbilityForms(self.session)))

    def _do_deed(self, deed: deeds.Deed) -> bool:
        session = self.session
        return session.do(partial(session.campaign.do_deeds, deed), describe_deed(deed, session.names))

    def _new_card(self) -> None:
        self._open_editor(Name(), _("[1] K1\nstrength +1, zone, own"))

    def _edit_card(self, key: str) -> None:
        card = self.session.game.rules.card(key)
        self._open_editor(card.name, write_card(card), key)

    def _copy_card(self, key: str) -> None:
        card = self.session.game.rules.card(key)
        self._open_editor(Name(f"{card.name} 2"), write_card(card))

    def _open_editor(self, name: Name, text: str, key: str = "") -> None:
        self._open_card = _OpenCard(key, str(name), text)
        self.editor.load(name, text)
        self._refresh_and_focus()

    def _close_editor(self) -> None:
        self._open_card = None
        self._refresh_and_focus()

    def _keep_card(self) -> None:
        editor = self.editor
        if editor.problem:
            self.session.notified.emit(editor.problem, "error")
            editor.notation.setFocus()
            return
        if not editor.name_field.text().strip():
            self.session.notified.emit(_("Give the card a name."), "error")
            editor.name_field.setFocus()
            return
        assert self._open_card is not None
        key = self._open_card.key or new_card_key(editor.name, self.session.game.rules)
        if self._do_deed(deeds.PutAbility(key, read_card(editor.name, editor.text))):
            self._close_editor()
            self.tabs.setCurrentIndex(0)
            self.deck_page.bring_into_sight(str(editor.name))

    def take_file(self, path: Path) -> None:
        """Add a file's cards to the deck, as one act."""
        session = self.session
        act: list[deeds.Deed] = []

        def add_cards() -> None:
            new_cards = cards_to_add(read_deck(path), session.game.rules)
            act.extend(deeds.PutAbility(key, card) for key, card in new_cards.items())
            progress.report(0.5)  # the last moment for a Cancel
            if act:
                session.campaign.do_deeds(*act)

        def show_count() -> None:
            session.notified.emit(_("Cards added to the deck: {count}.", count=len(act)), "good")

        session.run(add_cards, then=show_count)

    def _import(self) -> None:
        folder = self.session.campaign.path.parent
        name, _filter = QFileDialog.getOpenFileName(self, _("Import a deck"), str(folder), _deck_filter())
        if name:
            self.take_file(Path(name))

    def _export(self) -> None:
        session = self.session
        usual_path = session.campaign.path.parent / "deck.toml"
        name, _filter = QFileDialog.getSaveFileName(self, _("Export the deck"), str(usual_path), _deck_filter())
        if name:
            path = Path(name if Path(name).suffix else f"{name}.toml")
            session.try_to(partial(write_deck, session.game.rules.abilities, path), _("Saved as {file}", file=path))


def _deck_filter() -> str:
    return f"{_('Decks')} (*.toml)"
