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


def describe_times(work, seconds):
    times = sorted(1000 * time for time in seconds)
    percentile = times[int(0.95 * len(times))]
    return f"{work}: median {median(times):.1f} ms, 95th percentile {percentile:.1f} ms, in {len(times)} runs"


def describe_figure(figure):
    target = f" (target: {figure.target})" if figure.target else ""
    return f"{figure.work}: {figure.measured}{target}"


def run_here(name):
    """Run one benchmark in this process, and print each figure as it comes."""
    application = QApplication([])
    print(f"\n## {name} ({application.platformName()})", flush=True)
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VOEVODA_HOME"] = folder
        for result in import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
            print("-", describe_figure(result) if isinstance(result, Figure) else describe_times(*result), flush=True)
    print(f"It took {time.perf_counter() - start:.0f} s.")


def run_each(names):
    """Run each benchmark in a process of its own, so that none is slowed or stopped by another."""
    print(platform.machine(), f"{os.cpu_count()} cores", f"Python {platform.python_version()}", flush=True)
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
