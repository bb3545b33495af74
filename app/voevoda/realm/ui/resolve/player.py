"""Lists a Realm turn's moments, and shows each on the map."""

from PySide6.QtCore import QEvent, QObject

from voevoda.base.language import _
from voevoda.realm.rules.model import steps
from voevoda.realm.text.sentences import tell
from voevoda.realm.ui.planet_view import PlanetView
from voevoda.realm.ui.resolve.battle_view import BattleView
from voevoda.realm.ui.resolve.timeline import Filter, Timeline
from voevoda.ui.resolver.moments import Look, Moment, MomentsList
from voevoda.ui.resolver.player import AnyPlayer
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import soon


class StepsList(MomentsList):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, _("All states"), _("Code, name, cell"))

    def show_timeline(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.offer({code: timeline.names.state(code) for code in timeline.turn.state.states})

    def _chosen_moments(self, typed: str) -> tuple[list[Moment], dict[Moment, int]]:
        return self._timeline.moments(Filter(self.quiet.isChecked(), self.faction.currentData(), typed))

    def _row(self, moment: Moment) -> tuple[str, Look]:
        step, text = self._timeline.step_at(moment), self._timeline.text(moment)
        if isinstance(step, steps.Battle) and not moment.clash:
            return text, "battle"
        return text, "warning" if isinstance(step, steps.Skipped | steps.Ruled) else ""


class Player(AnyPlayer):
    def __init__(self, planet: PlanetView, battle: BattleView, rows: StepsList) -> None:
        super().__init__(rows)
        self._map, self._battle = planet, battle
        self.timeline: Timeline | None = None
        planet.installEventFilter(self)

    def _is_stage(self, moment: Moment) -> bool:
        """A new tick counts too."""
        if self.timeline is None or (step := self.timeline.step_at(moment)) is None:
            return True
        earlier = self.timeline.step_at(self._rows.moments[self._rows.moments.index(moment) - 1])
        return isinstance(step, steps.StageBegan | steps.TurnEnded) or (
            earlier is not None and earlier.tick != step.tick
        )

    def _is_battle(self, moment: Moment) -> bool:
        step = self.timeline and self.timeline.step_at(moment)
        return isinstance(step, steps.Battle) and bool(step.bouts or step.city) and not moment.clash

    def draw(self, *, slide: bool = False) -> None:
        if (timeline := self.timeline) is None:
            return
        step, covered = timeline.step_at(self.moment), 0
        ways = [((step.origin, step.to), True)] if isinstance(step, steps.Moved) else []
        self._map.show_view(timeline.names_at(self.moment), cells := timeline.cells_of(step), ways)
        if isinstance(step, steps.Battle) and step.bouts:
            told = (steps.MilitiaLost, steps.Captured, steps.Sacked, steps.Seized, steps.TreasuryLost, steps.Learned)
            sequel = [tell(one, timeline.names) for one in timeline.aftermath(self.moment) if isinstance(one, told)]
            covered = self._battle.show_battle(step, self.moment.clash, timeline.names, sequel)
        else:
            self._battle.hide()
        if cells and (slide or covered):
            self._map.bring_into_sight(cells[0], covered, 24 if isinstance(step, steps.Battle) else 0)
        self._point()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self._battle.isVisible():
            soon(self, self.draw)
        return False
