"""A new ruling withdraws an old one only if it shows a change of mind (T5)."""

import pytest

from voevoda.war.rules.model.cards import Box, Move
from voevoda.war.rules.model.rulings import AllowAction, ChangeAction, SetOutcome, VoidAction, supersedes

BOX = (Box("L1", 1), Move("A2"))
VOID = VoidAction(*BOX, reason="late")
ALLOW = AllowAction(*BOX, reason="a ford")
CHANGE = ChangeAction(*BOX, Move("B1"), reason="misread")


def outcome(sector, faction, *dead):
    return SetOutcome((sector,), faction, None, dead, reason="seen")


@pytest.mark.parametrize(
    ("new", "old", "expected"),
    [
        pytest.param(outcome("A1", "red"), outcome("A1", "red", "L1"), True, id="the same battle"),
        pytest.param(outcome("A1", "blue", "L1"), outcome("A1", "red", "L1"), True, id="named by another faction"),
        pytest.param(outcome("A1", "gold", "Y1"), outcome("A1", "red", "L1"), False, id="a separate battle"),
        pytest.param(outcome("A2", "red"), outcome("A1", "red"), False, id="another place"),
        pytest.param(outcome("A1", "red"), VOID, False, id="another subject"),
        pytest.param(CHANGE, CHANGE, True, id="the same kind on one box"),
        pytest.param(ALLOW, VOID, True, id="no longer void"),
        pytest.param(ALLOW, CHANGE, False, id="changed, and allowed too"),
    ],
)
def test_which_rulings_displace_each_other(new, old, expected):
    assert supersedes(new, old) is expected
