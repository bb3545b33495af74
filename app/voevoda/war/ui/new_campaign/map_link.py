"""War's side of the map editor: a new campaign on a map, and a new map for the open campaign."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.map_editor.campaign_link import CampaignMap, MapRules, Traveller
from voevoda.map_editor.game_overlay import GameOverlay
from voevoda.maps.analysis.checks import find_code_flaws
from voevoda.maps.edit.journal import MapOrigin
from voevoda.maps.model.editable_map import EditableMap
from voevoda.ui.campaign.session import PUBLIC, OpenSession
from voevoda.ui.host import Host
from voevoda.ui.menu_items import MenuItem, MenuName
from voevoda.ui.mode import Mode
from voevoda.ui.widgets import Callback, confirm
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.relocation import Relocation, RelocationQuestion, map_to_edit
from voevoda.war.painting.map_content import content_of
from voevoda.war.rules.model.rules import Rules, default_rules
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.ui.new_campaign.answers import GuidedStartAnswers
from voevoda.war.ui.new_campaign.guided_start import Bookmark, GuidedStartScreen
from voevoda.war.ui.new_campaign.relocation_form import RelocationForm
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.trials import sources
from voevoda.war.ui.trials.ground import TrialSource
from voevoda.war.ui.trials.way_in import open_trial


class WarMapLink:
    """The `CampaignLink` that the map editor is given."""

    def __init__(self, host: Host, open_session: Callable[[], OpenSession | None]) -> None:
        self._host = host
        self._open_session = open_session
        self._answers = GuidedStartAnswers()  # they outlive a step back to the map

    @property
    def _session(self) -> WarSession:
        session = self._open_session()
        assert isinstance(session, WarSession)
        return session

    def default_rules(self) -> MapRules:
        return _map_rules(default_rules())

    def open_origin(self) -> MapOrigin | None:
        session = self._open_session()
        if isinstance(session, WarSession) and session.audience.master:
            return _origin_of(session.campaign)
        return None

    def read_open_map(self) -> CampaignMap:
        campaign = self._session.campaign
        editable_map = _editable_map_of(campaign)
        game = GameOverlay(editable_map, content_of(master_view(campaign.game)))
        return CampaignMap(editable_map, _origin_of(campaign), _map_rules(campaign.game.rules), game)

    def has_secrets(self) -> bool:
        return self._open_session() is not None

    def hide_secrets(self) -> bool:
        session = self._open_session()
        if session:
            session.show_to(PUBLIC)
        return session is not None

    def guided_start(self, editor: Mode, editable_map: EditableMap, origin: MapOrigin) -> Mode:
        _check_fit_for_a_start(editable_map)
        self._answers.use_map(editable_map)
        return GuidedStartMode(self._host, editor, self._answers, origin, self._forget_answers, self._open_session())

    def open_trial(self, editor: Mode, editable_map: EditableMap, origin: MapOrigin) -> None:
        def read_source() -> TrialSource:
            if origin.edition:
                return sources.campaign_on_edited_map(_relocation_to(editable_map, self._session.campaign, origin))
            _check_fit_for_a_start(editable_map)
            return sources.bare_map(editable_map)

        open_trial(self._host, read_source, self._open_session(), editor)

    def _forget_answers(self) -> None:
        self._answers = GuidedStartAnswers()

    def ask_to_apply(
        self,
        editable_map: EditableMap,
        origin: MapOrigin,
        flaws: int,
        show_form: Callable[[QWidget | None], object],
        applied: Callback,
    ) -> None:
        session = self._session
        campaign = session.campaign
        compare_maps = partial(_relocation_to, editable_map, campaign, origin)

        def ask(relocation: Relocation) -> None:
            accept = partial(apply, relocation, campaign.head)
            show_form(RelocationForm(campaign.game, relocation, flaws, accept, partial(show_form, None)))

        def apply(relocation: Relocation, head_when_asked: int, answers: dict[RelocationQuestion, str]) -> None:
            if campaign.head == head_when_asked:
                self._host.tasks.run(partial(redraw, relocation, answers), finish)
            else:
                self._host.tasks.run(compare_maps, ask)

        def redraw(relocation: Relocation, answers: dict[RelocationQuestion, str]) -> None:
            campaign.change_map(relocation, answers)
            session.outlines_of(campaign.game.board)

        def finish(_nothing: None) -> None:
            applied()
            session.notified.emit(_("The campaign has the new map. Ctrl+Z takes it back."), "good")

        self._host.tasks.run(compare_maps, ask)


class GuidedStartMode(Mode):
    """The window while a new campaign is set up. It covers the map editor, and keeps most of its menus."""

    def __init__(
        self,
        host: Host,
        editor: Mode,
        answers: GuidedStartAnswers,
        origin: MapOrigin,
        created: Callback,
        session: OpenSession | None,
    ) -> None:
        self._host = host
        self._editor = editor
        self._answers = answers
        self._map_file = origin.file
        self._created = created
        self._session = session  # of the campaign that is open under the editor
        self._bookmark: Bookmark | None = None  # while there is no screen, as when a trial covers this

    @property
    def title(self) -> str:
        return self._editor.title

    @property
    def help_page(self) -> tuple[str, int]:
        return "month-before", 3

    def build(self) -> QWidget:
        back = partial(self._host.remove_mode, self)
        host = self._host
        self._screen = GuidedStartScreen(
            self._answers, host.theme, host.preferences, create=self._create, try_out=self._open_trial, back=back
        )
        return self._screen

    def shown(self) -> None:
        if self._bookmark:
            self._screen.open_at(self._bookmark)

    def put_away(self) -> None:
        self._bookmark = self._screen.bookmark()

    def _open_trial(self, answers: GuidedStartAnswers) -> None:
        try:
            game = answers.make_game()
        except RefusalError as refusal:
            self.refuse(refusal.problems)
            return
        open_trial(self._host, partial(sources.new_campaign, game, answers.editable_map), self._session, self._editor)

    def refuse(self, problems: Sequence[str]) -> None:
        self._screen.refuse(tuple(problems))

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        if menu == "edit":  # the editor's own Undo would change a map that is out of sight
            return [MenuItem(_("Undo the last stroke"), self._undo_stroke, ("Ctrl+Z",))]
        if menu == "view":  # the editor is out of sight, so it offers nothing for a panel
            return [*self._editor.menu_items(menu), *self._screen.side.menu_items()]
        return self._editor.menu_items(menu)

    def _undo_stroke(self) -> None:
        self._screen.counties.undo_stroke()

    def hide_secrets(self) -> None:
        self._editor.hide_secrets()

    def may_close(self) -> bool:
        if not self._answers.is_begun:
            return True
        return confirm(self._host.window(), _("The new campaign is not created yet. Discard it?"))

    def _create(self, answers: GuidedStartAnswers) -> None:
        try:
            game = answers.with_final_ids().make_game()
        except RefusalError as refusal:
            self.refuse(refusal.problems)
            return
        # A map with no file of its own is safe in its campaign.
        if self._map_file and not self._editor.may_close():
            return
        path = self._host.ask_campaign_file(Path(self._map_file).stem or _("campaign"))
        if not path:
            return

        def create_file() -> None:
            Campaign.create(path, game, answers.editable_map.playable.geometry).close()

        def open_campaign(_nothing: None) -> None:
            self._created()
            self._host.remove_mode(self._editor)
            self._host.open_campaign(path)

        self._host.tasks.run(create_file, open_campaign)


def _check_playable(editable_map: EditableMap) -> None:
    """Refuse a map on which no game could be played. Its lesser flaws are the master's to judge."""
    if flaw := next(find_code_flaws(editable_map), None):
        raise RefusalError(flaw.text)
    if all(sector.sea for sector in editable_map.sectors.values()):
        raise RefusalError(_("A game needs at least one county."))


def _check_fit_for_a_start(editable_map: EditableMap) -> None:
    _check_playable(editable_map)
    if not any(editable_map.counties_of.values()):
        raise RefusalError(_("Paint the counties into provinces first: each faction begins with one."))


def _relocation_to(editable_map: EditableMap, campaign: Campaign, origin: MapOrigin) -> Relocation:
    """Compare an edited map with its campaign's, or refuse one that the campaign cannot be carried over to."""
    campaign.refresh()
    if _origin_of(campaign) != origin:
        raise RefusalError(_("Another program has changed the campaign's map. This one can still be saved as a file."))
    relocation = Relocation(campaign.game, campaign.draft, _editable_map_of(campaign), editable_map)
    _check_playable(relocation.new_map)
    return relocation


def _map_rules(rules: Rules) -> MapRules:
    travellers = tuple(
        Traveller(key, partial(str, kind.name), kind.travels == "sea", kind.actions)
        for key, kind in rules.kinds.items()
        if kind.travels != "air"  # the editor's routes keep to the land, or to the sea
    )
    return MapRules(rules.settings.capital_fort, travellers)


def _origin_of(campaign: Campaign) -> MapOrigin:
    return MapOrigin(str(campaign.path.resolve()), campaign.game.board.edition)


def _editable_map_of(campaign: Campaign) -> EditableMap:
    drawn = EditableMap.from_board(campaign.game.board, campaign.geometry())
    return map_to_edit(campaign.game, drawn, campaign.log.used_codes())
