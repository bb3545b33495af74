"""Ties the deck, the editor and the forms together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QStackedWidget, QTabWidget

from voevoda.base.codes import in_code_order
from voevoda.base.language import Name, _, words_of
from voevoda.ui.page import Page
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, holding, row, shortcut
from voevoda.war.files.decks import SAMPLE_DECK, fresh_key, merged, read_deck, write_deck
from voevoda.war.rules.abilities.notation.card_text import read_card, write_card
from voevoda.war.rules.model import deeds
from voevoda.war.text.deeds import tell_deed
from voevoda.war.text.names import listed
from voevoda.war.ui.abilities.deed_forms import Errands
from voevoda.war.ui.abilities.editor import CardEditor
from voevoda.war.ui.abilities.lists import Hands, write_deck_page, write_play_page
from voevoda.war.ui.abilities.proving import Proving
from voevoda.war.ui.deed_form import Errand, ErrandSlot
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.session import Session
from voevoda.war.ui.workspace import Stage, Workspace


class Abilities(Workspace):
    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._editing: str | None = None  # the card's key; empty for a new one
        self._begun_as = ("", "")
        self.editor, self.slot, self.tabs = CardEditor(theme), ErrandSlot(session), QTabWidget()
        self.proving, self.deck, self.in_play = Proving(session, theme, self.editor), Page(theme), Page(theme)
        stage.addWidget(self.editor)
        files = row(
            button(_("Add the samples"), partial(self.take_file, SAMPLE_DECK), "small"),
            button(_("Import…"), self._import, "small"),
            button(_("Export…"), self._export, "small"),
        )
        self.tabs.addTab(holding(column(button(_("New card"), self._new, "main"), self.deck, files)), _("Deck"))
        self.tabs.addTab(self.in_play, _("In play"))
        self._lists = holding(body := column(self.tabs, self.slot, None))
        body.setStretch(0, 1)
        buttons = row(
            button(_("Keep the card (Ctrl+S)"), self._keep, "main"), button(_("Discard changes"), self._close)
        )
        self._bench, self._faces = holding(column(self.proving, buttons)), QStackedWidget()
        self._faces.addWidget(self._lists)
        self._faces.addWidget(self._bench)
        self.setLayout(column(self._faces, margin=10))
        shortcut(self._bench, "Ctrl+S", self._keep)
        self.slot.opening.connect(self.refresh)
        self.slot.closed.connect(self._back)

    def refresh(self) -> None:
        session = self.session
        self._faces.setCurrentWidget(self._lists if self._editing is None else self._bench)
        if self._editing is not None:
            self.stage.put(self.editor)
            self.proving.refresh()
            return
        self.stage.put(self.map)
        self.tabs.setVisible(self.slot.form is None)
        hands = Hands(self._begin, self._do, self._edit, self._copy)
        with self.deck as page:
            write_deck_page(page, session, hands)
        with self.in_play as page:
            write_play_page(page, session, hands)
        self.map.show_picture(Picture(session.view))

    def opened(self) -> None:
        (self.slot.form or self.tabs if self._editing is None else self.editor.title).setFocus()

    def _back(self) -> None:
        self.refresh()
        self.opened()

    def audience_changed(self) -> None:
        self.slot.shut()

    def undo(self) -> bool:
        return self._editing is not None  # the campaign is out of sight

    def redo(self) -> bool:
        return self._editing is not None

    def unfinished(self) -> object:
        return self._editing, self._begun_as, self.editor.name, self.editor.text

    def at_stake(self) -> str:
        is_changed = self._editing is not None and self._begun_as != (str(self.editor.name), self.editor.text)
        return _("The card in the editor is not kept. Discard it?") * is_changed

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, tuple)
        self._editing, self._begun_as, name, text = unfinished
        self.editor.begin(name, text)

    def map_clicked(self, sector: str, unit: str) -> None:
        if (form := self.slot.form) is None:
            return
        if "owners" not in form.fields:
            form.point_at(unit, sector)
        elif unit:
            tokens = self.session.view.tokens
            form.point_at(faction := tokens[unit].faction)
            chosen = {unit}.symmetric_difference(words_of(form.values["owners"].upper()))
            owners = (code for code in chosen if code in tokens and tokens[code].faction == faction)
            form.put("owners", listed(in_code_order(owners)))

    def _begin(self, errand: Callable[[Errands], Errand]) -> None:
        self.slot.open(errand(Errands(self.session)))

    def _do(self, deed: deeds.Deed) -> bool:
        return self.session.do(partial(self.session.campaign.do, deed), tell_deed(deed, self.session.names))

    def _open(self, key: str, name: Name, text: str) -> None:
        self._editing, self._begun_as = key, (str(name), text)
        self.editor.begin(name, text)
        self._back()

    def _new(self) -> None:
        self._open("", Name(), _("[1] K1\nstrength +1, zone, own"))

    def _edit(self, key: str) -> None:
        card = self.session.game.rules.card(key)
        self._open(key, card.name, write_card(card))

    def _copy(self, key: str) -> None:
        card = self.session.game.rules.card(key)
        self._open("", Name(f"{card.name} 2"), write_card(card))

    def _keep(self) -> None:
        editor, session = self.editor, self.session
        if editor.problem or not editor.title.text().strip():
            session.told.emit(editor.problem or _("Give the card a name."), "error")
            (editor.notation if editor.problem else editor.title).setFocus()
        elif self._do(
            deeds.PutAbility(
                self._editing or fresh_key(editor.name, session.game.rules), read_card(editor.name, editor.text)
            )
        ):
            self._close()
            self.tabs.setCurrentIndex(0)
            self.deck.bring_into_sight(str(editor.name))

    def _close(self) -> None:
        self._editing = None
        self._back()

    def _ask_file(self, *, saving: bool) -> Path | None:
        folder, kinds = self.session.campaign.path.parent, f"{_('Decks')} (*.toml)"
        if saving:
            name = QFileDialog.getSaveFileName(self, _("Export the deck"), str(folder / "deck.toml"), kinds)[0]
        else:
            name = QFileDialog.getOpenFileName(self, _("Import a deck"), str(folder), kinds)[0]
        return Path(name if Path(name).suffix or not saving else f"{name}.toml") if name else None

    def _import(self) -> None:
        if path := self._ask_file(saving=False):
            self.take_file(path)

    def take_file(self, path: Path) -> None:
        session, rules, added = self.session, self.session.game.rules, list[deeds.Deed]()

        def add() -> None:
            added.extend(deeds.PutAbility(*card) for card in merged(read_deck(path), rules).items())
            if added:
                session.campaign.do(*added)

        if session.do(add):
            session.told.emit(_("Cards added to the deck: {count}.", count=len(added)), "good")

    def _export(self) -> None:
        if path := self._ask_file(saving=True):
            self.session.try_to(
                partial(write_deck, self.session.game.rules.abilities, path), _("Saved as {file}", file=path)
            )
