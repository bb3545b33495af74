"""A pytest plugin for mutmut, which first runs the tests that have caught mutants like the present one."""

import os
from collections import Counter
from pathlib import Path

import pytest

# Each line has a mutated function and a test that failed. It is a file because each mutant has a process of its own.
CATCHES = Path("catches.txt").resolve()


@pytest.fixture(scope="session")
def qapp():
    """Stand in for pytest-qt's application, which the tests of rules do not use and which is not safe to fork."""


def mutated_function():
    """Return the full name of the function that is mutated now, or "" if none is."""
    return os.environ.get("MUTANT_UNDER_TEST", "").rpartition("__mutmut_")[0]


def module_of(function):
    return function.rpartition(".")[0]


def pytest_collection_modifyitems(items):
    function = mutated_function()
    if not function or not CATCHES.exists():
        return
    in_function = Counter()
    in_module = Counter()
    anywhere = Counter()
    for line in CATCHES.read_text(encoding="utf-8").splitlines():
        caught_in, _, test = line.partition(" ")
        anywhere[test] += 1
        if module_of(caught_in) == module_of(function):
            in_module[test] += 1
        if caught_in == function:
            in_function[test] += 1
    items.sort(key=lambda item: (in_function[item.nodeid], in_module[item.nodeid], anywhere[item.nodeid]), reverse=True)


def pytest_runtest_logreport(report):
    if report.failed and mutated_function():
        with CATCHES.open("a", encoding="utf-8") as file:
            file.write(f"{mutated_function()} {report.nodeid}\n")
