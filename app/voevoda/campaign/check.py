"""Verifies a whole campaign file."""

from collections.abc import Iterator

from voevoda.atlas.chart import Chart
from voevoda.campaign.campaign import Campaign
from voevoda.campaign.entries import Entry
from voevoda.language import _
from voevoda.war.invariants import broken_invariants
from voevoda.war.position import replay


def find_damage(campaign: Campaign) -> Iterator[str]:
    """What is wrong with the game. Damage to the file itself is raised as a refusal."""
    store = campaign.log.store
    store.check_pages("integrity_check")
    for table, row, *_rest in store.values("PRAGMA foreign_key_check"):
        raise store.damaged_row(table, row)
    for row in store.rows("log"):
        store.decode("log", row, "body", Entry)
    for row in store.rows("maps"):
        store.decode("maps", row, "chart", Chart)

    for number in range(1, campaign.turn):
        turn = campaign.played(number).turn
        problems = list(broken_invariants(turn.before))
        try:
            sound = replay(turn.before, turn.steps) == turn.state
        except KeyError:
            sound = False
        if not sound:
            problems.append(_("Its stored steps do not lead to the next turn's position."))
        yield from (_("{file}, turn {turn}: {cause}", file=campaign.path, turn=number, cause=p) for p in problems)
