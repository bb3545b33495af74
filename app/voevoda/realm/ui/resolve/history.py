"""The History tab of a Realm campaign."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.realm.campaign.draft import RealmDraft
from voevoda.realm.campaign.entries import Edit
from voevoda.realm.campaign.wording import describe_differences, describe_edit, describe_no_longer_applying
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.visibility.secrecy import master_view
from voevoda.realm.text.names import Names
from voevoda.realm.ui.session import RealmSession
from voevoda.storage.correction import BaseCorrection, ReplayedTurn
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.resolver.history import BaseHistoryTab
from voevoda.ui.theme import Theme

Replay = ReplayedTurn[RealmDraft, Turn]


class RealmHistoryTab(BaseHistoryTab[Edit, RealmDraft, Turn]):
    """Words Realm's edits and differences. A correction is entered in the other workspaces, so it has no field here."""

    _session: RealmSession

    def __init__(self, session: RealmSession, theme: Theme, unstored_states: Callable[[], list[str]]) -> None:
        super().__init__(session.selection, theme, typing=QWidget())
        self._unstored_states = unstored_states

    def _invitation(self) -> str:
        return _("Correct its orders, edits or rulings…")

    def _tell_edit(self, edit: Edit) -> str:
        return describe_edit(edit, self._session.names())

    def _differences(self, replay: Replay) -> list[str]:
        was = replay.was.turn.after
        now = replay.now.turn.after
        names = Names(master_view(now), master_view(was))
        return list(describe_differences(was.state, now.state, names))

    def _lapsed(self, replay: Replay) -> list[str]:
        return list(describe_no_longer_applying(replay.now))

    def _write_correction(self, page: TextPage, correction: BaseCorrection[Edit, RealmDraft, Turn]) -> None:
        hint = _(
            "Map, States and Orders now work on turn {turn}, and its steps can be overruled. "
            "Nothing changes until you accept.",
            turn=correction.number,
        )
        if states := ", ".join(self._unstored_states()):
            page.heading(Styled(_("Typed, but not stored: {states}.", states=states), "error"))
        page.heading(Styled(hint, "faint"))
