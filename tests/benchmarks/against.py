"""Runs the same benchmarks here and in another checkout, and prints each row's medians with their ratio.

    python -m tests.benchmarks.against CHECKOUT [NAME...]

The two run at the same time, so that a slow spell of the machine falls on both. Each row's best round is taken.
"""

import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
NAMES = ("engine", "abilities", "tabletop", "campaign", "desk", "resolver", "editor", "paper", "planet")
ROUNDS = 2
FIGURE = re.compile(r"([0-9.]+) m?s\b")


def start(checkout, name):
    """Begin one benchmark on a screen of its own, so that neither window takes the keyboard from the other."""
    display = "120" if checkout == ROOT else "140"
    screen = ["xvfb-run", "--auto-servernum", "--server-num", display, "--server-args", "-screen 0 1366x768x24"]
    variables = os.environ | {"PYTHONPATH": os.pathsep.join([str(checkout / "app"), str(checkout)])}
    command = [*screen, sys.executable, "-m", "tests.benchmarks", name]
    return subprocess.Popen(command, cwd=checkout, env=variables, stdout=subprocess.PIPE, text=True)


def times_in(output):
    """Yield the title and the time of each row that has one."""
    for line in output.splitlines():
        match [cell.strip() for cell in line.strip("|").split("|")]:
            case [work, runs, median, _percentile] if runs.isdigit():
                yield work, float(median)
            case [work, measured, _target] if figure := FIGURE.match(measured):
                yield work, float(figure[1])


def compare(other, name):
    """Yield each row's title, with its best time in the other checkout and here."""
    theirs = defaultdict(list)
    ours = defaultdict(list)
    for _round in range(ROUNDS):
        for process, times in [(start(other, name), theirs), (start(ROOT, name), ours)]:
            output, _errors = process.communicate()
            if process.returncode:
                sys.exit(f"The benchmark {name} failed.")
            for work, time in times_in(output):
                times[work].append(time)
    for work in ours:
        if work in theirs:
            yield work, min(theirs[work]), min(ours[work])


def main():
    other = Path(sys.argv[1]).resolve()
    print("| work | there | here | ratio |\n|---|---|---|---|")
    for name in sys.argv[2:] or NAMES:
        for work, there, here in compare(other, name):
            print(f"| {work} | {there} | {here} | {here / there:.2f} |", flush=True)


if __name__ == "__main__":
    main()
