"""Prints the tables in docs/speed.md: `python3 packaging/run.py benchmark [NAME...]`."""

import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.benchmarks.common import Figure, median

NAMES = (
    "rival",
    "engine",
    "abilities",
    "tabletop",
    "start",
    "campaign",
    "deeds",
    "stalls",
    "desk",
    "resolver",
    "large_demo",
    "editor",
    "borders",
    "painted_map",
    "tracing",
    "paper",
    "planet",
    "tick_cards",
    "site",
    "trials",
    "computer",
)


def print_times(work, seconds):
    times = sorted(1000 * time for time in seconds)
    percentile = times[int(0.95 * len(times))]
    print(f"| {work} | {len(times)} | {median(times):.1f} | {percentile:.1f} |")


def main():
    application = QApplication([])
    figures = []
    print(platform.machine(), f"{os.cpu_count()} cores", platform.python_version(), application.platformName(), "\n")
    print("| work | runs | median, ms | 95th percentile, ms |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VOEVODA_HOME"] = folder
        for name in sys.argv[1:] or NAMES:
            for result in import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
                if isinstance(result, Figure):
                    figures.append(result)
                else:
                    print_times(*result)
    print("\n| work | measured | target, at most |\n|---|---|---|")
    for figure in figures:
        print(f"| {' | '.join(figure)} |")


if __name__ == "__main__":
    main()
