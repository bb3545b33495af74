"""Prints the figures in docs/speed.md. From the top of the checkout:

PYTHONPATH=app .venv/bin/python -m tests.benchmarks [engine] [campaign] [desk] [resolver] [editor] [paper]
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.benchmarks import campaign, desk, editor, engine, paper, resolver

BENCHMARKS = {
    "engine": engine.measure,
    "campaign": campaign.measure,
    "desk": desk.measure,
    "resolver": resolver.measure,
    "editor": editor.measure,
    "paper": paper.measure,
}

application = QApplication([])
print(
    f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, {application.platformName()}\n"
)
print("| work | runs | median, ms | 95th percentile, ms |\n|---|---|---|---|")
with tempfile.TemporaryDirectory() as folder:
    os.environ["VOEVODA_HOME"] = folder
    for name in sys.argv[1:] or BENCHMARKS:
        for work, seconds in BENCHMARKS[name](Path(folder)):
            times = sorted(1000 * one for one in seconds)
            print(f"| {work} | {len(times)} | {times[len(times) // 2]:.1f} | {times[int(0.95 * len(times))]:.1f} |")
