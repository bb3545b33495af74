"""The time and the memory that `voevoda simulate` takes on the demos."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.benchmarks.common import Figure
from voevoda.war.campaign.demo import LARGE_DEMO, SMALL_DEMO


def family_of(pid):
    """Return a process and those that it has started."""
    children = [child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()]
    return [pid, *map(int, children)]


def peak_megabytes(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


def simulate(scenario, games):
    """Return the seconds that the whole command takes, and the sum of its processes' peak memory."""
    command = [sys.executable, "-m", "voevoda", "simulate", scenario, "--games", str(games), "--turns", "20", "--json"]
    peaks = {}
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as program:
        while program.poll() is None:
            with suppress(OSError):  # a process may end while it is looked at
                for pid in family_of(program.pid):
                    peaks[pid] = max(peaks.get(pid, 0), peak_megabytes(pid))
            time.sleep(0.1)
    assert program.returncode == 0
    return time.perf_counter() - start, sum(peaks.values())


def measure(_folder):
    seconds, megabytes = simulate(SMALL_DEMO.scenario, 100)
    yield Figure("100 trial games of 20 turns, on the demo", f"{seconds:.0f} s, {megabytes:.0f} MB", "60 s")
    more_seconds, more_megabytes = simulate(SMALL_DEMO.scenario, 1000)
    yield Figure(
        "1,000 such games, against 100",
        f"{more_seconds / seconds:.1f} times as long, {more_megabytes:.0f} MB",
        "10 times, no more memory",
    )
    seconds, megabytes = simulate(LARGE_DEMO.scenario, 100)
    yield Figure("100 such games on the large demo", f"{seconds:.0f} s, {megabytes:.0f} MB", "")
