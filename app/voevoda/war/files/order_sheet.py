"""Writes a blank sheet of orders, with a row for each unit, for a second master to fill in and hand back."""

from collections.abc import Container
from pathlib import Path

from voevoda.base.codes import code_key
from voevoda.base.language import _
from voevoda.war.files.sheet_stamp import Stamp
from voevoda.war.files.sheet_writer import write_sheet
from voevoda.war.rules.model.cards import form_head_of
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game


def write_order_sheet(game: Game, entered: Container[str], path: Path, stamp: Stamp) -> None:
    """Write the sheet, with a tick beside each card that is already in.

    The boxes stay blank even where a card is in, so that a stale sheet can never undo a correction.
    """
    box_count = _most_boxes(game.rules)
    phases = [_("Phase {number}", number=number) for number in range(1, box_count + 1)]
    about = [_("Faction"), _("Name"), _("Owner"), _("Place"), _("Already in")]
    rows = [[_("Unit"), *phases, _("Note"), *about, stamp.heading]]
    blanks = [""] * (box_count + 1)  # the boxes and the note

    def add_row(head: str, faction: str, name: str, owner: str = "", place: str = "") -> None:
        tick = "✓" if head in entered else ""
        rows.append([head, *blanks, faction, name, owner, place, tick, ""])

    units = sorted(game.state.units.values(), key=lambda unit: code_key(unit.code))
    for key, faction in game.state.factions.items():
        for unit in units:
            if unit.faction == key:
                add_row(unit.code, str(faction.name), str(unit.name), str(unit.owner), unit.at)
        add_row(form_head_of(key), str(faction.name), _("Global form"))
    write_sheet(rows, path)


def _most_boxes(rules: Rules) -> int:
    """Return how many boxes the unit with the most actions needs, if it plays one side operation."""
    cards = list(rules.operations.values())
    if rules.settings.abilities:
        cards += rules.abilities.values()
    extra_boxes = 0
    for card in cards:
        if card.tags.side:
            added_actions = [effect.amount for effect in card.effects if effect.kind == "actions"]
            # A side operation takes a box of its own, besides those that it adds.
            extra_boxes = max(extra_boxes, 1 + max([0, *added_actions]))
    return max(kind.actions for kind in rules.kinds.values()) + extra_boxes
