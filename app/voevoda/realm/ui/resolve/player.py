"""Lists a Realm turn's moments, and shows each on the map."""

from PySide6.QtCore import QEvent, QObject

from voevoda.base.language import _
from voevoda.realm.rules.model import steps
from voevoda.realm.text.step_sentences import describe_step
from voevoda.realm.ui.planet_view import PlanetView, Way
from voevoda.realm.ui.resolve.battle_view import BattleView
from voevoda.realm.ui.resolve.timeline import StepFilter, Timeline
from voevoda.ui.resolver.moments import Look, Moment, MomentsList
from voevoda.ui.resolver.player import BaseTurnPlayer
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import call_soon

_CELL_SIZE_FOR_BATTLE = 24  # in pixels, at least
_TOLD_UNDER_BATTLE = (steps.MilitiaLost, steps.Captured, steps.Sacked, steps.Seized, steps.TreasuryLost, steps.Learned)


class StepsList(MomentsList):
    """The Steps tab, which lists the moments of a timeline."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, everyone=_("All states"), prompt=_("Code, name, cell"))

    def show_timeline(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.offer({code: timeline.names.state(code) for code in timeline.turn.state.states})

    def _chosen_moments(self, typed: str) -> tuple[list[Moment], dict[Moment, int]]:
        return self._timeline.moments(StepFilter(self.quiet.isChecked(), self.faction.currentData(), typed))

    def _row(self, moment: Moment) -> tuple[str, Look]:
        step = self._timeline.step_at(moment)
        text = self._timeline.describe(moment)
        if isinstance(step, steps.Battle) and not moment.clash:
            return text, "battle"
        if isinstance(step, steps.Skipped | steps.Ruled):
            return text, "warning"
        return text, ""


class RealmTurnPlayer(BaseTurnPlayer):
    """Shows the planet as it stands at the present moment, with the line of any battle over it."""

    def __init__(self, planet_view: PlanetView, battle_view: BattleView, rows: StepsList) -> None:
        super().__init__(rows)
        self._map = planet_view
        self._battle_view = battle_view
        self.timeline: Timeline | None = None
        planet_view.installEventFilter(self)

    def _is_stage(self, moment: Moment) -> bool:
        """Return whether a stage, or a new tick of movement, begins at this moment."""
        if self.timeline is None:
            return True
        step = self.timeline.step_at(moment)
        if step is None or isinstance(step, steps.StageBegan | steps.TurnEnded):
            return True
        moments = self._rows.moments
        earlier = self.timeline.step_at(moments[moments.index(moment) - 1])
        return earlier is not None and earlier.tick != step.tick

    def _is_battle(self, moment: Moment) -> bool:
        step = self.timeline.step_at(moment) if self.timeline else None
        return isinstance(step, steps.Battle) and bool(step.bouts or step.city) and not moment.clash

    def draw(self, *, slide: bool = False) -> None:
        timeline = self.timeline
        if timeline is None:
            return
        step = timeline.step_at(self.moment)
        cells = timeline.cells_of(step)
        ways = [Way((step.origin, step.to), is_chosen=True)] if isinstance(step, steps.Moved) else []
        self._map.show_view(timeline.names_at(self.moment), cells, ways)
        covered = 0
        if isinstance(step, steps.Battle) and step.bouts:
            covered = self._show_battle(step, timeline)
        else:
            self._battle_view.hide()
        if cells and (slide or covered):
            least_cell_size = _CELL_SIZE_FOR_BATTLE if isinstance(step, steps.Battle) else 0
            self._map.bring_into_sight(cells[0], covered, least_cell_size)
        self._point()

    def _show_battle(self, battle: steps.Battle, timeline: Timeline) -> int:
        """Show the battle over the map, and return the height that it covers."""
        aftermath = timeline.aftermath(self.moment)
        sentences = [describe_step(step, timeline.names) for step in aftermath if isinstance(step, _TOLD_UNDER_BATTLE)]
        return self._battle_view.show_battle(battle, self.moment.clash, timeline.names, sentences)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """Fit the battle to the map again when the map is resized."""
        if event.type() == QEvent.Type.Resize and self._battle_view.isVisible():
            call_soon(self, self.draw)
        return False
