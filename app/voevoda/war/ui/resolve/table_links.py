"""The way from a battle of the chosen turn to its table of miniatures."""

from collections.abc import Callable
from functools import partial

from voevoda.base.language import _
from voevoda.ui.page import Link
from voevoda.war.rules.model.steps import Battle
from voevoda.war.text.names import Names
from voevoda.war.ui.resolve.commit_warnings import table_warnings
from voevoda.war.ui.resolve.turn_selection import WarTurnSelection
from voevoda.war.ui.session import WarSession


class TableLinks:
    """Makes the links to the tables, and the warnings about them. A campaign with the tabletop off has neither."""

    def __init__(
        self, session: WarSession, selection: WarTurnSelection, open_table: Callable[[Battle], object]
    ) -> None:
        self._session = session
        self._selection = selection
        self._open_table = open_table

    def link_for(self, battle: Battle) -> Link | None:
        """Return the link that opens a battle's table, or None if the battle can have none."""
        if not self._session.game.rules.settings.tabletop:
            return None
        from voevoda.war.campaign.tabletop_battles import table_key  # shapely is slow to load

        open_table = partial(self._open_table, battle)
        if table_key(battle) in self._selection.played.draft.tables:
            return Link(_("see its table"), open_table)
        return Link(_("send to the table"), open_table) if self._selection.is_open else None

    def warnings(self, names: Names) -> list[str]:
        """Return a sentence for each table whose result has not been sent back."""
        if not self._session.game.rules.settings.tabletop:
            return []
        played = self._selection.played
        return table_warnings(played.draft, played.turn, names)
