"""What can be told of a letter before the turn is run."""

from typing import NamedTuple

from voevoda.realm.rules.model.faults import Cause, Fault
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.steps import Obeyed, Skipped
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.turn.resolve import rehearse


class Foresight(NamedTuple):
    skipped: list[Skipped]
    ways: dict[int, tuple[Cell, ...]]  # by line, from where the mover then stands
    doubts: list[Skipped]  # what would be obeyed, but can hardly be meant

    @property
    def faults(self) -> list[Skipped]:
        return sorted(self.skipped + self.doubts, key=lambda step: step.line)


def foresee(view: View, letter: str) -> Foresight:
    told, ways, doubts, survey = rehearse(view, letter), {}, [], Survey(view)
    places = {code: one.at for code, one in (view.world.forces | view.world.spies).items()}
    sent: dict[tuple[str, int], Obeyed] = {}  # by mover and tick
    for step in told:
        for code, fields in ((one.code, one.fields or {}) for one in step.changes):
            places |= {code: fields["at"]} if "at" in fields else {}
            if isinstance(step, Obeyed) and (route := fields.get("route")):
                ways[step.line] = (places[code], *route)
                if earlier := sent.get((code, step.tick)):
                    doubts.append(Skipped(earlier.line, earlier.text, Fault.of(Cause.ROUTE_REPLACED, step.line)))
                sent[code, step.tick] = step
                known = filter(view.planet.is_known, route)
                if wall := next(
                    (at for at in known if survey.cost(at, view.reader, sails=code[0] == "F") is None), None
                ):
                    doubts.append(Skipped(step.line, step.text, Fault.of(Cause.IMPASSABLE, "{},{}".format(*wall))))
    # What a seller has in store is not in the view.
    skipped = [step for step in told if isinstance(step, Skipped) and step.fault.cause != Cause.SOLD_OUT]
    return Foresight(sorted(skipped, key=lambda step: step.line), ways, doubts)
