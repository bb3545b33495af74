"""What the work cost the master. Each day's process adds its counts to one file, from which the table is printed."""

import json
from dataclasses import asdict, dataclass

SETTING_UP = 0  # in place of a cycle's number
INCIDENTS = "incidents"

_ROW = "{:<8}{:<16}{:>6}{:>7}{:>8}{:>8}{:>12}{:>12}"


@dataclass
class Count:
    """The cost of one piece of work. The waiting is all the time from a gesture to the end of the window's answer."""

    cycle: int
    part: str
    cards: int = 0
    keys: int = 0
    clicks: int = 0
    sheets: int = 0
    waiting: float = 0
    longest_wait: float = 0

    def add_to_file(self, path):
        with path.open("a", encoding="utf-8") as file:
            print(json.dumps(asdict(self)), file=file)


def print_counts(path):
    """Print each cycle part by part, and then the mean of the cycles without their incidents."""
    counts = [Count(**json.loads(line)) for line in path.read_text(encoding="utf-8").splitlines()]
    cycles = sorted({count.cycle for count in counts})
    print()
    print(_ROW.format("cycle", "part", "cards", "keys", "clicks", "sheets", "waiting, s", "longest, s"))
    for cycle in cycles:
        title = "set-up" if cycle == SETTING_UP else cycle
        _print_parts(title, [count for count in counts if count.cycle == cycle])
    usual = [count for count in counts if count.cycle != SETTING_UP and count.part != INCIDENTS]
    _print_parts("mean", usual, cycles=len({count.cycle for count in usual}))
    print("The mean leaves the incidents out. Scrolling is not counted.")
    print("A system's dialog counts as one key, and a drag or a drop of files as one click.")


def _print_parts(title, counts, cycles=1):
    for part in dict.fromkeys(count.part for count in counts):
        _print_row(title, part, [count for count in counts if count.part == part], cycles)
    _print_row(title, "all", counts, cycles)
    print()


def _print_row(title, part, counts, cycles):
    def mean(field):
        return sum(getattr(count, field) for count in counts) / cycles

    whole_numbers = [round(mean(field)) for field in ("cards", "keys", "clicks", "sheets")]
    longest_wait = max(count.longest_wait for count in counts)
    print(_ROW.format(title, part, *whole_numbers, f"{mean('waiting'):.1f}", f"{longest_wait:.1f}"))
