"""What slow work makes of the chosen turn, kept until that turn changes. It knows no widgets."""

from voevoda.war.ui.resolve.report_page import PlayerReport, make_player_report
from voevoda.war.ui.resolve.timeline import Timeline
from voevoda.war.ui.resolve.turn_selection import WarTurnSelection


class TurnCache:
    """Holds the latest timeline and the latest player's report, so that another thread can make them in advance."""

    def __init__(self, selection: WarTurnSelection) -> None:
        self._selection = selection
        self._timeline: Timeline | None = None
        self._report: PlayerReport | None = None

    @property
    def has_timeline(self) -> bool:
        """Whether `timeline` would return at once."""
        timeline = self._timeline
        return timeline is not None and self._selection.is_at_hand and timeline.turn is self._selection.played.turn

    def timeline(self) -> Timeline:
        """Return the chosen turn's timeline."""
        turn = self._selection.played.turn
        if self._timeline is None or self._timeline.turn is not turn:
            self._timeline = Timeline(turn)
        return self._timeline

    def keep_timeline(self, timeline: Timeline) -> None:
        """Take over a timeline that was made before the window was built again."""
        self._timeline = timeline

    def report_for(self, faction: str) -> PlayerReport:
        """Return a faction's report of the chosen turn."""
        turn = self._selection.played.turn
        if self._report is None or self._report.turn is not turn or self._report.faction != faction:
            self._report = make_player_report(turn, faction)
        return self._report
