"""The Brush tab, which paints holders, rulers and forts on the map."""

from collections.abc import Callable
from functools import partial

from msgspec import UNSET
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.ui.widgets import column, label
from voevoda.war.rules.model.deeds import ChangeCounty
from voevoda.war.text.deeds import describe_deed
from voevoda.war.text.names import comma_list
from voevoda.war.ui.county_brush import CountyBrush
from voevoda.war.ui.map_view import WarMapView
from voevoda.war.ui.session import WarSession


class PaintingTab(QWidget):
    """Does each stroke of the brush as one act, with the master's reason."""

    def __init__(self, session: WarSession, map_view: WarMapView, require_reason: Callable[[], str]) -> None:
        """Build the tab. `require_reason` returns the master's reason for a change, and refuses if there is none."""
        super().__init__()
        self._session = session
        self._require_reason = require_reason
        self.brush = CountyBrush(map_view, self._do_stroke, session.show_refusal)
        self.setLayout(column(self.brush, label(_("Ctrl+Z takes back a whole stroke."), "faint")))

    def refresh(self) -> None:
        """Follow the campaign."""
        self.brush.show_view(self._session.view)

    def _do_stroke(self, changes: list[ChangeCounty]) -> None:
        session = self._session
        try:
            reason = self._require_reason()
        except RefusalError as refusal:
            session.show_refusal(refusal)
            return
        if len(changes) == 1:
            notice = describe_deed(changes[0], session.names)
        else:
            notice = ngettext("{n} change", "{n} changes", len(changes))
        dispossessed = [change.code for change in changes if self._takes_from_owners(change)]
        act = [replace(change, reason=reason) for change in changes]
        if session.do(partial(session.campaign.do_deeds, *act), notice) and dispossessed:
            remark = _("Enterprises have lost their owners in: {codes}.", codes=comma_list(dispossessed))
            session.notified.emit(f"{notice}\n{remark}", "warning")

    def _takes_from_owners(self, change: ChangeCounty) -> bool:
        """Return whether a county changes hands while some enterprise in it has an owner (L3)."""
        enterprises = self._session.game.state.counties[change.code].enterprises
        return change.holder is not UNSET and any(enterprise.owner for enterprise in enterprises)
