"""Finds what the master means to overrule, from what the master is looking at."""

from typing import NamedTuple

from voevoda.ui.resolver.moments import Moment
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Action, Box, Play
from voevoda.war.rules.model.rulings import BoxRuling, GiveCounty, SetOutcome, SetSides, SetStrength
from voevoda.war.ui.resolve.timeline import Timeline
from voevoda.war.ui.resolve.why_tab import Topic


class UnwrittenAction(NamedTuple):
    """An action that no card was written for, such as that of a card which fires by itself."""

    box: Box
    action: Action


RulingTarget = Box | UnwrittenAction | steps.Battle | str  # a string is a county


def ruling_target(timeline: Timeline, moment: Moment, topic: Topic | None) -> RulingTarget | None:
    """Return what "Why?" was asked about, or else the moment's step, as something that can be overruled."""
    step = timeline.step_at(moment)
    if topic and topic.kind == "sector":
        return topic.code if topic.code in timeline.before.counties else None
    if topic and topic.kind == "unit":
        step_is_about_it = step is not None and topic.code in timeline.subjects[moment.step].units
        if not step_is_about_it:
            return _first_box_of(timeline, topic.code)
    return _target_of_step(timeline, moment)


def _first_box_of(timeline: Timeline, unit: str) -> Box | None:
    card = timeline.turn.cards.get(unit)
    return Box(unit, 1) if card and card.actions else None


def _target_of_step(timeline: Timeline, moment: Moment) -> RulingTarget | None:
    step = timeline.step_at(moment)
    match step:
        case steps.Overruled(ruling=BoxRuling() as ruling):
            return ruling.box if ruling.box.number else UnwrittenAction(ruling.box, ruling.written)
        case steps.Overruled(ruling=GiveCounty(county)) | steps.Captured(county=county):
            return county
        case steps.Overruled(ruling=SetStrength(place) | SetOutcome(place) | SetSides(place)):
            later_battles = (battle for index, battle in timeline.battles.items() if index >= moment.step)
            return next((battle for battle in later_battles if battle.place == place), None)
        case steps.BoxStep() if step.box.number:
            return step.box
        case steps.Battle():
            return step
        case steps.Voided():
            return UnwrittenAction(step.box, step.action)
        case steps.Cast():
            return _use_of_card(timeline, moment, serials=(step.spell.serial,))
        case steps.Displaced() | steps.Torn() | steps.ItemMoved() | steps.Weakened() | steps.Destroyed():
            return _use_of_card(timeline, moment, serials=step.serials)
        case steps.BoxStep():
            return _use_of_card(timeline, moment, box=step.box)
    return None


def _use_of_card(
    timeline: Timeline, moment: Moment, serials: tuple[str, ...] = (), box: Box | None = None
) -> Box | UnwrittenAction | None:
    """Return the last use, up to this moment, of a card that has one of these serials or fired in this box."""
    for step in timeline.steps[moment.step :: -1]:
        if isinstance(step, steps.Played) and step.play.serial in serials:
            return step.box
        if isinstance(step, steps.Fired) and (step.serial in serials or step.box == box):
            return UnwrittenAction(step.box, Play(step.serial))
    return None
