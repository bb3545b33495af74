"""How the cost of one turn's deeds grows from 200 of them to 2,000, in processor time."""

import time
from functools import partial
from itertools import count

from tests.benchmarks.common import Figure
from tests.storage.undoing import undo_last_act
from tests.war.games import campaign_of
from tests.war.many_deeds import SCENARIO, grants, mixed, placings, run_of
from voevoda.war.campaign.campaign import Campaign

FEW = 200
MANY = 2000
RUNS = 3


def _processor_time(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def _times(paths, deeds):
    """Return the time of each way of handling these deeds."""
    times = {}
    with campaign_of(next(paths), **SCENARIO) as campaign:
        times["doing them one by one"] = _processor_time(lambda: [campaign.do_deeds(deed) for deed in deeds])
        times["opening the file"] = _processor_time(lambda: Campaign(campaign.path).close())
        times["undoing the last"] = _processor_time(partial(undo_last_act, campaign))
    with campaign_of(next(paths), **SCENARIO) as campaign:
        campaign.commit(backed_up=False)
        times["doing them as one act"] = _processor_time(lambda: campaign.do_deeds(*deeds))
        times["replaying them in a correction"] = _processor_time(lambda: campaign.begin_correction(1))
    return times


def _least_times(paths, deeds):
    runs = [_times(paths, deeds) for _ in range(RUNS)]
    return {work: min(times[work] for times in runs) for work in runs[0]}


def measure(folder):
    paths = (folder / f"deeds-{number}.voevoda" for number in count())
    for name, make_round in (("placed units", placings), ("grants", grants), ("mixed deeds", mixed)):
        few = _least_times(paths, run_of(make_round, FEW))
        many = _least_times(paths, run_of(make_round, MANY))
        for work in few:
            measured = f"{1000 * few[work]:.0f} and {1000 * many[work]:.0f} ms: {many[work] / few[work]:.1f} times"
            yield Figure(f"{FEW} and {MANY:,} {name}: {work}", measured, "about 10 times")
