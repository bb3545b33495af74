"""A full-size game through the real window, in Russian: `python3 packaging/run.py rehearse [DIR [--from DAY]]`.

It leaves screenshots, photographs and papers in DIR, and prints what each cycle cost the master.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.rehearsal.counts import print_counts
from tests.rehearsal.days import DAYS, EXIT_CODE_OF_A_KILL
from tests.rehearsal.folder import Folder
from tests.rehearsal.phones import describe_phones
from voevoda.cli import run

BYTES_LEFT_BY_DAMAGE = 30_000


def parse_arguments():
    parser = argparse.ArgumentParser(prog="rehearse", description=__doc__)
    parser.add_argument("folder", metavar="DIR", nargs="?", type=Path)
    parser.add_argument("--from", dest="first_day", choices=DAYS, help="go on from this day of an earlier run in DIR")
    return parser.parse_args()


def prepare(folder, first_day):
    """See that a new run has an empty folder, or else put the laptop back as it was on that day's morning."""
    if first_day is None:
        if folder.root.exists() and any(folder.root.iterdir()):
            sys.exit(f"{folder.root} is not empty")
        folder.make()
    elif folder.morning_of(first_day).exists():
        shutil.rmtree(folder.laptop)
        shutil.copytree(folder.morning_of(first_day), folder.laptop)
    else:
        sys.exit(f"No run in {folder.root} has reached {first_day}")


def play_day(day, folder):
    """Play a day in a process of its own, and stop the rehearsal unless it ends as expected."""
    shutil.rmtree(folder.morning_of(day), ignore_errors=True)
    shutil.copytree(folder.laptop, folder.morning_of(day))
    if day == "sunday":
        os.truncate(folder.campaign, BYTES_LEFT_BY_DAMAGE)
    process = subprocess.run([sys.executable, "-m", "tests.rehearsal.days", day, folder.root], check=False)
    expected_code = EXIT_CODE_OF_A_KILL if day == "friday" else 0
    if process.returncode != expected_code:
        sys.exit(f"{day} ended with {process.returncode}")


def main():
    arguments = parse_arguments()
    folder = Folder((arguments.folder or Path(tempfile.mkdtemp(prefix="voevoda-rehearsal-"))).resolve())
    prepare(folder, arguments.first_day)
    os.environ["VOEVODA_HOME"] = str(folder.laptop / "home")
    days = list(DAYS)
    for day in days[days.index(arguments.first_day or days[0]) :]:
        play_day(day, folder)
    print_counts(folder.counts)
    print("Pens, photographs and the time of day were simulated, and the printer wrote to files.")
    print(describe_phones())
    print(f"The screenshots, photographs and papers are in {folder.root}", flush=True)
    return run(["check", str(folder.restored_campaign)])


if __name__ == "__main__":
    sys.exit(main())
