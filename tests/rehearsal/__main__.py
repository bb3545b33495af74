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


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        sys.exit(f"{folder} is not empty")
    os.environ["VOEVODA_HOME"] = str(folder / "home")
    for day, ending in (("first_day", -signal.SIGKILL), ("second_day", 0), ("third_day", 0)):
        if day == "third_day":
            with (folder / "война.voevoda").open("r+b") as file:
                file.truncate(30_000)
        done = subprocess.run([sys.executable, "-m", "tests.rehearsal.days", day, folder], check=False)
        if done.returncode != ending:
            sys.exit(f"{day} ended with {done.returncode}")
    print(f"The screenshots and papers are in {folder}")
    sys.exit(run(["check", str(folder / "война-2.voevoda")]))


main(Path(sys.argv[1] if sys.argv[1:] else tempfile.mkdtemp(prefix="voevoda-rehearsal-")).resolve())
