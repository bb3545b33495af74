"""Beside the editor: the card's zone on the map or on a board, and “Try it”."""

import msgspec
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QTabWidget, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.factions import in_play
from voevoda.base.language import Name, _
from voevoda.painting.map.marks import zone_marks
from voevoda.ui.fields import Choice
from voevoda.ui.page import Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, holding, label, row, say
from voevoda.war.campaign.wording import differences
from voevoda.war.rules.abilities.reach import why_not_on
from voevoda.war.rules.abilities.targeting import zone_around
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import form_of
from voevoda.war.rules.model.state import Estate, State
from voevoda.war.rules.turn.trial import SERIAL, try_card
from voevoda.war.rules.visibility.secrecy import master_view, routes_of
from voevoda.war.text.abilities import how_written
from voevoda.war.text.names import Names
from voevoda.war.text.turn_text import account
from voevoda.war.ui.abilities.editor import CardEditor
from voevoda.war.ui.abilities.sketch_view import SketchView
from voevoda.war.ui.map_view import MapView, Picture
from voevoda.war.ui.session import Session

_MOST_TOLD = 80


def _with_energy_of(usual: State, tried: State) -> dict[str, Estate]:
    return {key: msgspec.structs.replace(one, energy=usual.estates[key].energy) for key, one in tried.estates.items()}


class Proving(QWidget):
    def __init__(self, session: Session, theme: Theme, editor: CardEditor) -> None:
        super().__init__()
        self._session, self._editor = session, editor
        self._centre = ""  # clicked on the map, for the global form
        self.map, self.board = MapView(session.outlines_of, session.view, theme.inks), SketchView(theme.inks)
        self.tabs, self._unfit, self.outcome = QTabWidget(), label(), Page(theme)
        self.tabs.addTab(self.map, _("On the map"))
        self.tabs.addTab(self.board, _("On a board"))
        self.tabs.setFixedHeight(345)
        self.outcome.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.player, self.written = Choice(lambda _key: self.refresh()), QLineEdit(maxLength=500)
        self.written.returnPressed.connect(self._try)
        self._trial = holding(row(self.player, self.written, button(_("Try it"), self._try)))
        self.setLayout(column(self.tabs, self._unfit, self._trial, self.outcome))
        self.map.clicked.connect(self._clicked)
        editor.changed.connect(self.refresh)

    def _clicked(self, sector: str, unit: str) -> None:
        card = self._editor.sketched
        if unit and not (card and card.tags.form):
            self.player.setCurrentIndex(self.player.findData(unit))
        elif sector and card and card.tags.form:
            self._centre = sector
            self.written.setText(sector)
        elif sector:
            self.written.setText(f"{self.written.text()} {sector}".strip())
        self.refresh()

    def refresh(self) -> None:
        session, card = self._session, self._editor.sketched
        game, view = session.game, session.view
        units = {code: f"{code} · {token.at}" for code, token in view.tokens.items()}
        forms = {form_of(key): f"@{name}" for key, name in in_play(view.factions).items()}
        heads = forms if card and card.tags.form else units if card and card.zone else units | forms
        self.player.offer(heads, self.player.key if self.player.key in heads else next(iter(heads), None))
        head, hint = self.player.key, how_written(SERIAL, card).removeprefix(f"#{SERIAL}") if card else ""
        self.written.setPlaceholderText(_("its actions") if card and card.tags.automatic else hint.strip())
        unfit, most = why_not_on(game.board, card.zone if card else None), game.rules.settings.most_energy
        if card and card.tags.price[0] > most:
            unfit += " " + _("No faction can pay for it: the house rules allow up to {limit} energy.", limit=most)
        say(self._unfit, unfit.strip(), "warning")
        self._trial.setEnabled(not self._editor.problem)
        middle = game.board.counties[len(game.board.counties) // 2 :] or list(game.board.sectors)
        clicked = self._centre if self._centre in game.board.sectors else middle[0]
        at = view.tokens[head].at if head in view.tokens else clicked
        zone = zone_around(game, card, head, at) if card and head else set()
        self.map.show_picture(Picture(view, ringed=(head,) * (head in view.tokens), marks=zone_marks(zone)))
        self.map.follow([at])
        self.board.show_card(card)
        with self.outcome as page:
            page.line(Toned(_("“Try it” plays the card on a copy of this turn. Nothing is stored."), "faint"))

    def _try(self) -> None:
        editor = self._editor
        with self.outcome as page:
            try:
                if editor.problem or not editor.sketched or not self.player.key:
                    raise RefusalError(editor.problem or _("There is nobody to play it."))
                self._play(page, msgspec.structs.replace(editor.sketched, name=editor.name or Name(_("New card"))))
            except RefusalError as refusal:
                page.line(Toned(str(refusal), "error"))

    def _play(self, page: Page, card: Ability) -> None:
        campaign, encode = self._session.campaign, msgspec.json.encode
        draft, usual = campaign.draft, campaign.preview()
        turn = try_card(campaign.game, draft.cards.values(), draft.rulings, card, self.player.key, self.written.text())
        known, names = set(map(encode, usual.steps)), Names(master_view(turn.before))
        new = [step for step in turn.steps if encode(step) not in known]
        for line in list(dict.fromkeys(line.strip() for line in account(new, names) if line))[:_MOST_TOLD]:
            page.line(line)
        page.heading(_("Against the turn without it"))
        # The trial's own energy is no outcome of the card.
        same_purse = msgspec.structs.replace(turn.state, estates=_with_energy_of(usual.state, turn.state))
        for line in list(differences(usual.state, same_purse, names))[:_MOST_TOLD] or [_("It ends the same.")]:
            page.line(line)
        marks = self.map.picture.marks
        self.map.show_picture(Picture(master_view(turn.after), tuple(routes_of(turn.before, new)), marks=marks))
