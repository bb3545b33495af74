"""A long campaign's file, timed without the window."""

from tests.benchmarks.common import Figure, median, timed
from tests.benchmarks.large_campaigns import long_war
from voevoda.war.campaign.campaign import Campaign


def measure(folder):
    path = folder / "long.voevoda"
    commit_times, sizes = long_war(path)
    with Campaign(path) as campaign:
        units = len(campaign.game.state.units)
    opening = median([timed(lambda: Campaign(path).close()) for _ in range(9)])
    megabytes = ", ".join(f"{size / 1e6:.1f}" for size in sizes)
    yield Figure(f"turn 200, {units} units: opening the file", f"{opening:.2f} s", "0.5 s")
    yield Figure("the same: a commit, with its verified backup", f"{median(commit_times[-9:]):.2f} s", "0.5 s")
    yield Figure("the file after 50, 100, 150 and 200 turns", f"{megabytes} MB", "in step")
