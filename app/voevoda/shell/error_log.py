"""The file in which the window notes its crashes."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from voevoda.base.paths import user_data_folder

_LARGEST_LOG = 1_000_000  # bytes


def log_error(error: BaseException) -> Path:
    """Add the error's traceback to the log, and return the log's path."""
    path = user_data_folder() / "errors.log"
    trace = "".join(traceback.format_exception(error))
    with suppress(OSError):  # the disk may be the very trouble
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S}\n{trace}\n")
    return path
