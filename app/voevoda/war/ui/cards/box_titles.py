"""Says how many boxes the card form shows, and what each is called."""

from collections.abc import Sequence

from voevoda.base.language import _
from voevoda.war.entry.card_entry_model import CardEntryModel
from voevoda.war.rules.model.cards import Action, is_form

MOST_BOXES = 24

_USUAL_BOX_COUNT = 2  # of a blank card, and of a global form


def box_titles(model: CardEntryModel, head: str | None, boxes: Sequence[Sequence[Action]], at_least: int) -> list[str]:
    """Return a title for each box. A unit has a box a phase, but a side operation takes no phase and may add some."""
    if head and is_form(head):
        return [f"{number}." for number in range(1, max(at_least, _USUAL_BOX_COUNT) + 1)]
    allowance = _USUAL_BOX_COUNT
    added_by_box: list[list[int | None]] = []  # None stands for an action that takes a phase
    if head:
        for actions in boxes:
            added_by_box.append([model.actions_added_by(head, action) for action in actions])
        allowance = model.allowance(head) + _first_addition(added_by_box)

    titles: list[str] = []
    phase = 1
    while len(titles) < at_least or (phase <= allowance and len(titles) < MOST_BOXES):
        index = len(titles)
        added = added_by_box[index] if index < len(added_by_box) else []
        phases_taken = added.count(None)
        if added and not phases_taken:
            titles.append(_("extra"))
        else:
            titles.append(_("Phase {number}", number=phase) if phase <= allowance else _("beyond"))
            phase += max(1, phases_taken)
    return titles


def _first_addition(added_by_box: list[list[int | None]]) -> int:
    """Return how many actions are added by the first side operation that adds any."""
    for added in added_by_box:
        for count in added:
            if count:
                return count
    return 0
