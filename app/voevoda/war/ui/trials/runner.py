"""Runs trials and plays their games again, in other threads, for as long as the trial's mode is open."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.ui.host import Host
from voevoda.ui.resolver.moments import Moment
from voevoda.ui.tasks import AFTER_PAINTING_MS, Task
from voevoda.ui.widgets import Callback
from voevoda.war.printing.trial_report import TrialShown
from voevoda.war.rules.model.deeds import FactionDeed
from voevoda.war.rules.model.rule_problems import rule_problems
from voevoda.war.rules.trials.play import play_game
from voevoda.war.rules.trials.pool import run_trial
from voevoda.war.rules.trials.setup import set_up_trial
from voevoda.war.ui.resolve.moment_pictures import picture_at
from voevoda.war.ui.resolve.timeline import Timeline
from voevoda.war.ui.trials.changes import Change, changed_ground, with_change
from voevoda.war.ui.trials.ground import Ground, TrialSource
from voevoda.war.ui.trials.plan import TrialPlan, TrialRun


@dataclass
class ReplayedGame:
    """One game of a trial, turn by turn, and the master's place in it."""

    run: TrialRun
    number: int
    timelines: list[Timeline]
    purchases: list[list[FactionDeed]]  # before each turn
    turn_index: int = 0
    moment: Moment | None = None  # None until the turn has been shown


class TrialRunner(QObject):
    """Holds the position and the plan. It knows no widgets, so its work goes on while the window is built again.

    A trial and a replay read only a game, which never changes. So they leave the window free, and with it the
    campaign's clock and its site.
    """

    ground_changed = Signal()
    run_finished = Signal()
    game_replayed = Signal()

    def __init__(self, host: Host, source: TrialSource, plan: TrialPlan) -> None:
        super().__init__(host.window())
        self._tasks = host.tasks
        self.source = source
        self.plan = plan
        self.ground = source.ground  # with the changes
        self.shows_latest = True
        self.shows_earlier = True
        self.replayed: ReplayedGame | None = None
        self.running = Task(self)
        self.replaying = Task(self)
        self.running.done.connect(self._keep_run)
        self.replaying.done.connect(self._keep_game)
        for task in (self.running, self.replaying):
            task.refused.connect(lambda refusal: host.refuse(*refusal.problems))

    def close(self) -> None:
        """Call off whatever is under way."""
        self.running.abandon()
        self.replaying.abandon()
        self.deleteLater()

    # The position

    @property
    def unchanged(self) -> Ground:
        """The position with none of the changes."""
        return self._start_with(self.plan.ready_start)

    def _start_with(self, ready_start: int) -> Ground:
        source = self.source
        return source.ground.with_game(source.ready_starts[ready_start].game) if source.ready_starts else source.ground

    def apply_plan(self) -> None:
        """Make the changes that the plan has brought from an earlier position, as far as they still fit."""
        self._use(self.plan.ready_start, self.plan.changes)

    def choose_ready_start(self, index: int) -> None:
        self._use(index, self.plan.changes)

    def add_change(self, change: Change, then: Callback | None = None) -> None:
        self._use(self.plan.ready_start, with_change(self.plan.changes, change), then)

    def remove_change(self, change: Change) -> None:
        self._use(self.plan.ready_start, [other for other in self.plan.changes if other is not change])

    def _use(self, ready_start: int, wanted: list[Change], then: Callback | None = None) -> None:
        start = self._start_with(ready_start)
        changes = [change for change in wanted if change.would_change(start.game)]

        def work_out() -> Ground:
            ground = changed_ground(start, changes)
            old_problems = set(rule_problems(start.game.rules))
            if causes := [problem.cause for problem in rule_problems(ground.game.rules) if problem not in old_problems]:
                raise RefusalError(*causes)
            return ground

        def keep(ground: Ground) -> None:
            self.plan.ready_start = ready_start
            self.plan.changes = changes
            self.ground = ground
            self.ground_changed.emit()
            if then:
                then()

        self._tasks.run(work_out, keep, cancellable=False)

    # Trials

    def run(self) -> None:
        """Begin a trial on the plan's terms, or refuse them."""
        plan = self.plan
        ground = self.ground
        factions = ground.game.state.factions
        styles = {key: style for key, style in plan.styles.items() if key in factions and not factions[key].retired}
        trial = set_up_trial(ground.game, plan.games, plan.turns, plan.seed, styles)
        unchanged = self.unchanged.game
        changes = plan.changes

        def play() -> TrialRun:
            return TrialRun(trial, TrialShown(run_trial(trial), ground.geometry), ground, unchanged, changes)

        self.running.start(play, AFTER_PAINTING_MS)

    def _keep_run(self, run: TrialRun) -> None:
        self.plan.earlier = self.plan.latest
        self.plan.latest = run
        self.shows_latest = True
        self.shows_earlier = True
        self.run_finished.emit()

    @property
    def shown_runs(self) -> list[TrialRun]:
        """The trials that the master has chosen to see, the later one first."""
        latest = self.plan.latest if self.shows_latest else None
        earlier = self.plan.earlier if self.shows_earlier else None
        return [run for run in (latest, earlier) if run]

    # Their games

    def replay(self, run: TrialRun, number: int) -> None:
        """Begin to play one of a trial's games again."""
        self.replaying.start(partial(_play_again, run, number), AFTER_PAINTING_MS)

    def _keep_game(self, game: ReplayedGame) -> None:
        self.replayed = game
        self.game_replayed.emit()


def _play_again(run: TrialRun, number: int) -> ReplayedGame:
    game = ReplayedGame(run, number, timelines=[], purchases=[])
    for played in play_game(run.trial, number):
        timeline = Timeline(played.turn)
        timeline.prepare()
        for route in picture_at(timeline, timeline.end).faint_routes:
            run.ground.outlines.crossing(route.origin, route.to)  # it is kept for the painter
        game.timelines.append(timeline)
        game.purchases.append(played.purchases)
        progress.report(len(game.timelines) / run.trial.terms.turns)
    return game
