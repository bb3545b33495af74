"""The Steps tab, which lists a War turn's moments."""

from voevoda.base.language import _
from voevoda.ui.resolver.moments import Look, Moment, MomentsList
from voevoda.ui.theme import Theme
from voevoda.war.rules.model import steps
from voevoda.war.rules.orders.search import find_units_and_sectors
from voevoda.war.ui.resolve.timeline import StepFilter, Timeline


class StepsTab(MomentsList):
    """The list of a timeline's moments, which can be narrowed to a faction, a unit or a sector."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, everyone=_("All factions"), prompt=_("Unit or sector"))

    def show_timeline(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.offer({key: str(faction.name) for key, faction in timeline.before.factions.items()})

    def _chosen_moments(self, typed: str) -> tuple[list[Moment], dict[Moment, int]]:
        step_filter = StepFilter(
            shows_quiet_steps=self.quiet.isChecked(),
            faction=self.faction.currentData(),
            codes=self._codes_called(typed),
        )
        return self._timeline.moments(step_filter)

    def _codes_called(self, typed: str) -> frozenset[str]:
        """Return the units and sectors that the text names. If it names none, it is taken as a code itself."""
        if not typed:
            return frozenset()
        codes = [code for _kind, code in find_units_and_sectors(self._timeline.turn.before, typed)]
        return frozenset(codes or [typed])

    def _row(self, moment: Moment) -> tuple[str, Look]:
        step = self._timeline.step_at(moment)
        text = self._timeline.describe(moment)
        if isinstance(step, steps.Battle) and moment.clash == 0:
            return text, "battle"
        if isinstance(step, steps.Voided | steps.Overruled):
            return text, "warning"
        return text, ""
