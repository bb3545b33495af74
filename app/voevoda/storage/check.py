"""Verifies a whole campaign file, for `voevoda check`."""

from collections.abc import Iterator
from typing import Any

import msgspec

from voevoda.base.language import _
from voevoda.storage.campaign import OpenCampaign
from voevoda.storage.log import BaseLog
from voevoda.storage.schema import ATTACHMENT_TABLES


def find_damage(campaign: OpenCampaign) -> Iterator[str]:
    """Yield what is wrong with the game, turn by turn. Damage to the file itself is raised as a refusal."""
    _check_file(campaign.log)
    for number in range(1, campaign.turn):
        for problem in _problems_of_turn(campaign, number):
            yield _("{file}, turn {turn}: {cause}", file=campaign.path, turn=number, cause=problem)


def _check_file(log: BaseLog[Any]) -> None:
    store = log.store
    store.check_pages("integrity_check")
    for table, row_id, *_details in store.values("PRAGMA foreign_key_check"):
        raise store.damaged_row(table, row_id)
    for row in store.rows("log"):
        store.decode("log", row, "body", log.types.entry)
    for row in store.rows("maps"):
        store.decode("maps", row, "chart", log.types.geometry)
    for table in ATTACHMENT_TABLES:
        for _row in store.attachments(table):  # each is checked as it is read
            pass


def _problems_of_turn(campaign: OpenCampaign, number: int) -> list[str]:
    turn = campaign.played(number).turn
    problems = list(campaign.broken_invariants(turn.before))
    try:
        steps_fit = campaign.steps_give_result(turn)
    except (KeyError, AttributeError, TypeError, msgspec.ValidationError):  # a step names what is not there
        steps_fit = False
    if not steps_fit:
        problems.append(_("Its stored steps do not lead to the next turn's position."))
    return problems
