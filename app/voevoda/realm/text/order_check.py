"""Tells what the check of a letter has found, before the turn is played."""

from voevoda.base.language import _, ngettext
from voevoda.realm.rules.model.steps import Skipped
from voevoda.realm.rules.model.view import View
from voevoda.realm.text.faults import describe_skipped
from voevoda.realm.text.names import Names


def describe_skipped_lines(view: View, skipped: list[Skipped]) -> list[str]:
    """Put into words the lines that the preview of a letter would skip."""
    names = Names(view)
    return [describe_skipped(step, names) for step in skipped]


def compose_check_reply(view: View, skipped: list[Skipped]) -> str:
    """Return the reply that tells a player that the orders have come, and which of their lines need mending."""
    faults = describe_skipped_lines(view, skipped)
    receipt = _(
        "{title}: the orders of {state} for turn {turn} have come.",
        title=view.world.title,
        state=Names(view).state(view.reader),
        turn=view.world.turn,
    )
    if faults:
        verdict = ngettext("{n} line needs mending:", "{n} lines need mending:", len(faults))
    else:
        verdict = _("No fault is found in them.")
    caution = _("The check knows only what you know, and not what others will do. Newer orders replace these whole.")
    return "\n".join([receipt, "", verdict, *faults, "", caution, ""])
