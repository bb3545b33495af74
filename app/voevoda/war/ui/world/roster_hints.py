"""The line under a roster that says how to change it."""

from voevoda.base.language import _
from voevoda.war.files.roster_cells import income_hint
from voevoda.war.files.roster_rows import Roster, shown_columns
from voevoda.war.rules.model.state import Game


def hint_for(roster: Roster, game: Game) -> str:
    """Return the hint for this roster in this game."""
    if roster == "units":
        return _(
            "Type into a cell, or paste rows under their headings. "
            "Drag a unit's row, or its token, to a place on the map."
        )
    hint = _("Type into a cell, or paste rows under their headings.")
    if roster == "enterprises" and "income" in shown_columns(game, roster):
        return f"{hint} {income_hint(game.rules)}"
    return hint
