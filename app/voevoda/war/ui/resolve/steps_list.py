"""The list of a War turn's moments."""

from voevoda.base.language import _
from voevoda.ui.resolver.moments import Look, Moment, MomentsList
from voevoda.ui.theme import Theme
from voevoda.war.rules.model import steps
from voevoda.war.rules.orders.words import things_called
from voevoda.war.ui.resolve.timeline import Filter, Timeline


class StepsList(MomentsList):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, _("All factions"), _("Unit or sector"))

    def show_timeline(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.offer({key: str(faction.name) for key, faction in timeline.before.factions.items()})

    def _chosen_moments(self, typed: str) -> tuple[list[Moment], dict[Moment, int]]:
        found = [code for _kind, code in things_called(self._timeline.turn.before, typed)] or [typed] if typed else []
        return self._timeline.moments(Filter(self.quiet.isChecked(), self.faction.currentData(), frozenset(found)))

    def _row(self, moment: Moment) -> tuple[str, Look]:
        step, text = self._timeline.step_at(moment), self._timeline.text(moment)
        if isinstance(step, steps.Battle) and not moment.clash:
            return text, "battle"
        return text, "warning" if isinstance(step, steps.Voided | steps.Overruled) else ""
