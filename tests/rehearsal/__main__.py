"""A whole game through the real window, in Russian: `python3 packaging/run.py rehearse [DIR]`.

It leaves screenshots and every turn's papers in DIR, and prints the slowest keys and clicks.
"""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from voevoda.cli import run

BYTES_LEFT_BY_DAMAGE = 30_000


def play_day(day, folder, expected_code=0):
    """Play a day in a process of its own, and stop the rehearsal unless it ends as expected."""
    process = subprocess.run([sys.executable, "-m", "tests.rehearsal.days", day, folder], check=False)
    if process.returncode != expected_code:
        sys.exit(f"{day} ended with {process.returncode}")


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        sys.exit(f"{folder} is not empty")
    os.environ["VOEVODA_HOME"] = str(folder / "home")
    play_day("first_day", folder, expected_code=-signal.SIGKILL)
    play_day("second_day", folder)
    with (folder / "война.voevoda").open("r+b") as file:
        file.truncate(BYTES_LEFT_BY_DAMAGE)
    play_day("third_day", folder)
    print(f"The screenshots and papers are in {folder}")
    sys.exit(run(["check", str(folder / "война-2.voevoda")]))


folder_name = sys.argv[1] if len(sys.argv) > 1 else tempfile.mkdtemp(prefix="voevoda-rehearsal-")
main(Path(folder_name).resolve())
