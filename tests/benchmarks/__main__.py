"""Prints the figures in docs/speed.md: `python3 packaging/run.py benchmark [NAME...]`."""

import os
import platform
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.benchmarks.common import Figure, median
from tests.benchmarks.names import NAMES


def row_for(result):
    """Return a row of a table: a figure with its target, or the count, median and 95th percentile of some times."""
    if isinstance(result, Figure):
        return f"| {' | '.join(result)} |"
    work, seconds = result
    times = sorted(1000 * time for time in seconds)
    percentile = times[int(0.95 * len(times))]
    return f"| {work} | {len(times)} | {median(times):.1f} | {percentile:.1f} |"


def run_here(name):
    """Run one benchmark in this process, and print each figure as it comes."""
    application = QApplication([])
    print(f"\n## {name} ({application.platformName()})", flush=True)
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VOEVODA_HOME"] = folder
        for result in import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
            print(row_for(result), flush=True)
    print(f"It took {time.perf_counter() - start:.0f} s.")


def run_each(names):
    """Run each benchmark in a process of its own, so that none is slowed or stopped by another."""
    print(platform.machine(), f"{os.cpu_count()} cores", f"Python {platform.python_version()}")
    print("A row has a figure and its target, or runs with their median and 95th percentile in ms.", flush=True)
    command = [sys.executable, "-m", "tests.benchmarks"]
    failed = [name for name in names if subprocess.run([*command, name], check=False).returncode != 0]
    if failed:
        sys.exit(f"These failed: {' '.join(failed)}")


def main(names):
    if unknown := [name for name in names if name not in NAMES]:
        sys.exit(f"There is no benchmark named {unknown[0]}. Choose from: {' '.join(NAMES)}")
    if len(names) == 1:
        run_here(names[0])
    else:
        run_each(names or NAMES)


if __name__ == "__main__":
    main(sys.argv[1:])
