"""Traces a unit's weakening or destruction back through the cards that set each other off."""

from collections.abc import Iterator, Sequence

from voevoda.war.rules.model import steps
from voevoda.war.rules.model.steps import Step

_HARM = (steps.Weakened, steps.Destroyed)


def serial_used_in(step: Step) -> str | None:
    """Return the serial of the card that is played or fires in this step, if there is one."""
    match step:
        case steps.Played():
            return step.play.serial
        case steps.Fired():
            return step.serial
    return None


def causes_of_harm(done: Sequence[Step], index: int) -> list[int]:
    """Return, in order, the indexes of the steps that led to the weakening or the destruction with this index."""
    causes: set[int] = set()
    to_trace = [index]
    while to_trace:
        found = set(_direct_causes(done, to_trace.pop())) - causes
        causes |= found
        to_trace += found
    return sorted(causes)


def _direct_causes(done: Sequence[Step], index: int) -> Iterator[int]:
    step = done[index]
    match step:
        case steps.Destroyed(cause="fleet"):
            # A passenger goes just before its fleet, which is among the next to be destroyed in that sector.
            for later in range(index + 1, len(done)):
                other = done[later]
                if not isinstance(other, steps.Destroyed | steps.ItemDropped):
                    return
                if isinstance(other, steps.Destroyed) and other.at == step.at:
                    yield from _uses_in_moment(done, index, other.serials)
        case steps.Weakened() | steps.Destroyed():
            yield from _uses_in_moment(done, index, step.serials)
        case steps.Fired():
            for earlier in reversed(range(index)):
                if _meets_condition(done[earlier], step):
                    yield earlier
                    return


def _uses_in_moment(done: Sequence[Step], index: int, serials: tuple[str, ...]) -> Iterator[int]:
    """Yield the uses of these cards in the moment that this harm ends. A card may also be used at earlier ones."""
    while index > 0 and isinstance(done[index - 1], (*_HARM, steps.ItemDropped)):
        index -= 1
    for earlier in reversed(range(index)):
        if isinstance(done[earlier], (*_HARM, steps.Battle, steps.StageBegan)):
            return
        if serial_used_in(done[earlier]) in serials:
            yield earlier


def _meets_condition(step: Step, fired: steps.Fired) -> bool:
    """Return whether the step is the death or the move of a card's owner, if that is what the card fired on."""
    owner = fired.box.head
    if fired.condition == "dies":
        if isinstance(step, steps.Battle):
            return owner in step.dead
        return isinstance(step, steps.Destroyed) and step.unit == owner
    leg = steps.leg_of(step)
    return fired.condition in ("moves", "returns") and leg is not None and leg[0] == owner
