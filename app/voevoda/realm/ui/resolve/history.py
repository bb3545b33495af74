"""The History tab of a Realm campaign."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.realm.campaign.draft import RealmDraft
from voevoda.realm.campaign.entries import Edit
from voevoda.realm.campaign.wording import differences, tell_edit, tell_left_out
from voevoda.realm.rules.turn.resolve import Turn
from voevoda.realm.rules.visibility.secrecy import master_view
from voevoda.realm.text.names import Names
from voevoda.realm.ui.session import RealmSession
from voevoda.storage.correction import AnyCorrection, AnyReplay
from voevoda.ui.page import Page, Toned
from voevoda.ui.resolver.history import AnyHistory
from voevoda.ui.theme import Theme

Replay = AnyReplay[RealmDraft, Turn]


class History(AnyHistory[Edit, RealmDraft, Turn]):
    _session: RealmSession

    def __init__(self, session: RealmSession, theme: Theme, unstored: Callable[[], list[str]]) -> None:
        super().__init__(session.bench, theme, QWidget())
        self._unstored = unstored

    def _invitation(self) -> str:
        return _("Correct its orders, edits or rulings…")

    def _tell_edit(self, edit: Edit) -> str:
        return tell_edit(edit, self._session.names())

    def _differences(self, replay: Replay) -> list[str]:
        was, now = replay.was.turn.after, replay.now.turn.after
        return list(differences(was.state, now.state, Names(master_view(now), master_view(was))))

    def _lapsed(self, replay: Replay) -> list[str]:
        return list(tell_left_out(replay.now))

    def _write_correction(self, page: Page, correction: AnyCorrection[Edit, RealmDraft, Turn]) -> None:
        hint = _(
            "Map, States and Orders now work on turn {turn}, and its steps can be overruled. "
            "Nothing changes until you accept.",
            turn=correction.number,
        )
        if typed := ", ".join(self._unstored()):
            page.heading(Toned(_("Typed, but not stored: {states}.", states=typed), "error"))
        page.heading(Toned(hint, "faint"))
