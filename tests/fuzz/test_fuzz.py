"""A spoilt copy of a good file is either refused with a message, or gives something that can be used.

`VOEVODA_FUZZ=2000` gives each parser so many cases, and a slow one a tenth as many. `VOEVODA_FUZZ_FROM` is the number
of the first. Only such a long run, which needs Linux, holds the cases to limits of time and memory.
"""

import os
import signal
import traceback
from collections import Counter
from contextlib import contextmanager, nullcontext
from random import Random

import pytest

from tests.fuzz import map_parsers, realm_parsers, site_parsers, war_parsers
from tests.fuzz.mutations import spoil
from tests.fuzz.parser import Parser, lines
from voevoda.base.errors import RefusalError
from voevoda.base.language import using_language

PARSERS = (*map_parsers.PARSERS, *war_parsers.PARSERS, *site_parsers.PARSERS, *realm_parsers.PARSERS)
IS_LONG = "VOEVODA_FUZZ" in os.environ
CASES = int(os.environ.get("VOEVODA_FUZZ", "2"))
FIRST_CASE = int(os.environ.get("VOEVODA_FUZZ_FROM", "0"))
MOST_SECONDS = 20  # of the processor's, so that a busy computer changes nothing
MOST_BYTES = 3 * 2**30  # more than the process has already


class TooSlow(BaseException):
    """It is no `Exception`, so that the program cannot catch it."""


@contextmanager
def limits():
    import resource

    import psutil

    def stop(_signal, _frame):
        raise TooSlow

    usual = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + MOST_BYTES, usual[1]))
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_AS, usual)


def outcome_of(parser, path):
    try:
        result = parser.read(path)
    except RefusalError as refusal:
        problems = refusal.problems
    else:
        parser.use(result)
        return "taken"
    assert problems
    assert all(problem.encode().strip() for problem in problems)
    return "refused"


def takes_unspoilt(parser, path, data):
    path.write_bytes(data)
    return outcome_of(parser, path) == "taken"


def fuzz(parser, folder, cases):
    """Return the count of each outcome, and a description of each kind of fault. Their files are kept in the folder."""
    samples = {name: data.encode() if isinstance(data, str) else data for name, data in parser.samples(folder).items()}
    assert any(takes_unspoilt(parser, folder / name, data) for name, data in samples.items()), "no sample is good"
    outcomes = Counter()
    faults = {}
    for case in cases:
        dice = Random(f"{parser.name} {case}")
        name = dice.choice(list(samples))
        path = folder / name
        path.write_bytes(spoil(name, samples[name], dice))
        try:
            with using_language(dice.choice(["en", "ru"])), limits() if IS_LONG else nullcontext():
                outcomes[outcome_of(parser, path)] += 1
        except (Exception, TooSlow) as error:
            outcomes["faults"] += 1
            frames = traceback.extract_tb(error.__traceback__)
            place = [(frame.filename, frame.lineno) for frame in frames if "site-packages" not in frame.filename][-1]
            if (type(error), place) not in faults:
                kept = path.rename(path.with_name(f"case-{case}-{name}"))
                faults[type(error), place] = f"{kept}\n{traceback.format_exc()}"
    return outcomes, list(faults.values())


@pytest.mark.parametrize(
    "parser", [parser for parser in PARSERS if IS_LONG or not parser.is_slow], ids=lambda parser: parser.name
)
def test_a_spoilt_sample_is_refused_or_can_be_used(parser, tmp_path):
    count = CASES // 10 if parser.is_slow else CASES
    outcomes, faults = fuzz(parser, tmp_path, range(FIRST_CASE, FIRST_CASE + count))
    print(f"\n{parser.name}: {count} cases, {dict(outcomes)}")
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def test_the_fuzzer_finds_a_parser_that_crashes(tmp_path):
    careless = Parser("careless", lines("12"), lambda path: int(path.read_bytes()))
    _outcomes, (fault,) = fuzz(careless, tmp_path, range(20))
    assert "ValueError" in fault
