"""Verifies a whole campaign file."""

from collections.abc import Iterator

import msgspec

from voevoda.base.language import _
from voevoda.storage.campaign import SomeCampaign


def find_damage(campaign: SomeCampaign) -> Iterator[str]:
    """What is wrong with the game. Damage to the file itself is raised as a refusal."""
    store, forms = campaign.log.store, campaign.log.forms
    store.check_pages("integrity_check")
    for table, row, *_rest in store.values("PRAGMA foreign_key_check"):
        raise store.damaged_row(table, row)
    for row in store.rows("log"):
        store.decode("log", row, "body", forms.entry)
    for row in store.rows("maps"):
        store.decode("maps", row, "chart", forms.chart)

    for number in range(1, campaign.turn):
        turn = campaign.played(number).turn
        problems = list(campaign.broken_invariants(turn.before))
        try:
            sound = campaign.leads_on(turn)
        except (KeyError, AttributeError, TypeError, msgspec.ValidationError):
            sound = False
        if not sound:
            problems.append(_("Its stored steps do not lead to the next turn's position."))
        yield from (_("{file}, turn {turn}: {cause}", file=campaign.path, turn=number, cause=p) for p in problems)
