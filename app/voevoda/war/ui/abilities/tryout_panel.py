"""The panel beside the card editor: the card's zone on the map or on a board, and “Try it”."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QTabWidget, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.factions import active_faction_names
from voevoda.base.language import Name, _
from voevoda.painting.map.marks import zone_marks
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row, show_message, widget_of
from voevoda.war.rules.abilities.reach import zone_problem_on
from voevoda.war.rules.abilities.targeting import zone_around
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import form_head_of
from voevoda.war.rules.turn.tryout import TRYOUT_SERIAL
from voevoda.war.text.abilities import writing_pattern
from voevoda.war.ui.abilities.editor import CardEditor
from voevoda.war.ui.abilities.sketch_view import SketchView
from voevoda.war.ui.abilities.tryout_outcome import TryoutOutcome, run_tryout
from voevoda.war.ui.map_view import MapDisplay, WarMapView
from voevoda.war.ui.session import WarSession

_TABS_HEIGHT = 345
_LONGEST_PLAY = 500


class TryoutPanel(QWidget):
    """Follows the card in the editor, and plays it on a copy of the current turn when asked."""

    def __init__(self, session: WarSession, theme: Theme, editor: CardEditor) -> None:
        super().__init__()
        self._session = session
        self._editor = editor
        self._clicked_centre = ""  # for a card of the global form, which has no unit to stand on

        self.map = WarMapView(session.outlines_of, session.view, theme.inks)
        self.board = SketchView(theme.inks)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.map, _("On the map"))
        self.tabs.addTab(self.board, _("On a board"))
        self.tabs.setFixedHeight(scaled(_TABS_HEIGHT))
        self._warning_label = label()
        self.player = ChoiceBox(lambda _key: self.refresh())  # a unit, or a faction's global form
        self.written = QLineEdit(maxLength=_LONGEST_PLAY)
        self._play_row = widget_of(row(self.player, self.written, button(_("Try it"), self._try_card)))
        self.outcome = TextPage(theme)
        self.outcome.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setLayout(column(self.tabs, self._warning_label, self._play_row, self.outcome))

        self.written.returnPressed.connect(self._try_card)
        self.map.clicked.connect(self._map_clicked)
        editor.changed.connect(self.refresh)

    def _map_clicked(self, sector: str, unit: str) -> None:
        card = self._editor.draft
        if card and card.tags.form:
            if sector:
                self._clicked_centre = sector
                self.written.setText(sector)
        elif unit:
            self.player.setCurrentIndex(self.player.findData(unit))
        elif sector:
            self.written.setText(f"{self.written.text()} {sector}".strip())
        self.refresh()

    def refresh(self) -> None:
        """Show the editor's card as it is now, and drop the outcome of any earlier tryout."""
        card = self._editor.draft
        self._offer_players(card)
        self.written.setPlaceholderText(_example_play(card))
        show_message(self._warning_label, self._warning_about(card), "warning")
        self._play_row.setEnabled(not self._editor.problem)
        self._show_zone(card)
        self.board.show_card(card)
        with self.outcome as page:
            page.line(Styled(_("“Try it” plays the card on a copy of this turn. Nothing is stored."), "faint"))

    def _offer_players(self, card: Ability | None) -> None:
        view = self._session.view
        units = {code: f"{code} · {token.at}" for code, token in view.tokens.items()}
        forms = {form_head_of(key): f"@{name}" for key, name in active_faction_names(view.factions).items()}
        if card and card.tags.form:
            players = forms
        elif card and card.zone:
            players = units
        else:
            players = units | forms
        chosen = self.player.key if self.player.key in players else next(iter(players), None)
        self.player.offer(players, chosen)

    def _warning_about(self, card: Ability | None) -> str:
        """Return why the card cannot be played in this campaign, or an empty string."""
        game = self._session.game
        warning = zone_problem_on(game.board, card.zone if card else None)
        limit = game.rules.settings.most_energy
        if card and card.tags.price[0] > limit:
            warning += " " + _("No faction can pay for it: the house rules allow up to {limit} energy.", limit=limit)
        return warning.strip()

    def _show_zone(self, card: Ability | None) -> None:
        view = self._session.view
        player = self.player.key
        is_unit = player in view.tokens
        centre = view.tokens[player].at if is_unit else self._centre_without_unit()
        zone = zone_around(self._session.game, card, player, centre) if card and player else set()
        self.map.show_picture(MapDisplay(view, ringed=(player,) if is_unit else (), marks=zone_marks(zone)))
        self.map.follow([centre])

    def _centre_without_unit(self) -> str:
        """Return the sector that was clicked or, failing that, the county in the middle of the list."""
        board = self._session.game.board
        if self._clicked_centre in board.sectors:
            return self._clicked_centre
        if board.counties:
            return board.counties[len(board.counties) // 2]
        return next(iter(board.sectors))

    def _try_card(self) -> None:
        editor = self._editor
        if editor.problem:
            self._show_refusal(RefusalError(editor.problem))
        elif not editor.draft or not self.player.key:
            self._show_refusal(RefusalError(_("There is nobody to play it.")))
        else:
            card = replace(editor.draft, name=editor.name or Name(_("New card")))
            tryout = partial(run_tryout, self._session.campaign, card, self.player.key, self.written.text())
            self._session.tasks.run(tryout, self._show_outcome, refused=self._show_refusal)

    def _show_refusal(self, refusal: RefusalError) -> None:
        with self.outcome as page:
            page.line(Styled(str(refusal), "error"))

    def _show_outcome(self, outcome: TryoutOutcome) -> None:
        with self.outcome as page:
            for line in outcome.new_steps:
                page.line(line)
            page.heading(_("Against the turn without it"))
            for line in outcome.differences or [_("It ends the same.")]:
                page.line(line)
        self.map.show_picture(outcome.picture._replace(marks=self.map.picture.marks))


def _example_play(card: Ability | None) -> str:
    """Return a hint at what to write after the card's serial."""
    if card is None:
        return ""
    if card.tags.is_automatic:
        return _("its actions")
    return writing_pattern(TRYOUT_SERIAL, card).removeprefix(f"#{TRYOUT_SERIAL}").strip()
