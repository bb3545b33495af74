"""Finds in the log what an accepted correction changed."""

from typing import Any, NamedTuple

from voevoda.storage.log import BaseLog, Branch


class StoredCorrection(NamedTuple):
    """The rows that a correction wrote: the master's own edits, and then the turns that were played again."""

    rows: range  # their ids
    last_kept: int  # the turn's last entry before the master's edits
    edits: list[Any]


def read_correction(log: BaseLog[Any], branch: Branch) -> StoredCorrection:
    """Return what the correction that made this branch wrote.

    Its rows were written one after another, so only the first has a parent that is not the row before it.
    """
    store = log.store
    ((first,),) = store.values("SELECT max(id) FROM log WHERE id <= ? AND parent != id - 1", branch.head)
    ((commit,),) = store.values("SELECT min(id) FROM log WHERE id >= ? AND kind = 'commit'", first)
    edit_rows = store.rows("log", "id >= ? AND id < ?", first, commit)
    edits = [store.decode("log", row, "body", log.types.entry) for row in edit_rows]
    return StoredCorrection(range(first, branch.head + 1), log.parent(first), edits)
