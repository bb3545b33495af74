"""Hold a list of facts against a text file that changes only on purpose."""

import difflib
import os
from pathlib import Path

import pytest

SNAPSHOTS = Path(__file__).parent / "snapshots"
IS_UPDATING = os.environ.get("VOEVODA_UPDATE_SNAPSHOTS") == "1"
UPDATE_COMMAND = "VOEVODA_UPDATE_SNAPSHOTS=1 python3 packaging/run.py test tests/released"
ADVICE = f"""
A line with - is something that was released. Users' files and scripts rely on it, so bring it back: a renamed class
keeps its stored name with `tag="Old"`, and a renamed field with `msgspec.field(name="old")`.
A line with + is new. If you meant it, run this and commit the snapshot: {UPDATE_COMMAND}"""


def check_snapshot(name, lines):
    """Fail, with the difference and what to do about it, unless these are the snapshot's lines."""
    __tracebackhide__ = True
    path = SNAPSHOTS / f"{name}.txt"
    lines = list(lines)
    if IS_UPDATING:
        path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
    pinned = path.read_text(encoding="utf-8").splitlines()
    if lines != pinned:
        difference = difflib.unified_diff(pinned, lines, f"snapshots/{path.name}", "now", lineterm="", n=0)
        pytest.fail("\n".join([*difference, ADVICE]), pytrace=False)
