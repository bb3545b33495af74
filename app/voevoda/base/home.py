"""The folder for what belongs to this machine and not to a campaign."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("VOEVODA_HOME") or user_data_path("voevoda", appauthor=False))
