"""Says what a click on the map means for the box that is being typed."""

from collections.abc import Iterable

from voevoda.war.entry.card_entry_model import CardEntryModel
from voevoda.war.entry.completions import Completion, box_completions
from voevoda.war.rules.model.cards import Card


def clicked_completion(completions: Iterable[Completion], typed: str, sector: str, unit: str) -> str | None:
    """Return the text of the first completion that names the clicked sector or, in a box that is begun, the unit."""
    for completion in completions:
        names_the_unit = typed and unit and completion.text.endswith(f" {unit}")
        if names_the_unit or completion.sector == sector:
            return completion.text
    return None


def with_clicked_target(model: CardEntryModel, before: Card, typed: str, sector: str, unit: str) -> str | None:
    """Return the text of an operation card with one more target, or None if the card cannot be played there.

    The clicked unit is tried first, then whatever else is in the sector, and then the sector itself.
    """
    completions = box_completions(model, before, typed + " ")
    if completions and "=" not in typed and "=" in completions[0].text:
        # With no price written, the lowest is meant.
        completions += box_completions(model, before, completions[0].text + " ")
    units = [code for code, token in model.view.tokens.items() if token.at == sector]
    items = [code for code, item in model.view.items.items() if item.at == sector]
    for target in (unit, *units, *items, sector):
        for completion in completions:
            if completion.text.endswith(f" {target}"):
                return completion.text
    return None
