"""The work that a turn's deeds take grows in step with their number. It is counted in lines of War's code."""

import sys
from functools import partial
from pathlib import Path

import pytest

import voevoda.war
from tests.storage.undoing import undo_last_act
from tests.war.games import campaign_of
from tests.war.many_deeds import SCENARIO, mixed, run_of
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.campaign.journal import journal_lines
from voevoda.war.rules.model.cards import Card, Move
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names

WAR = str(Path(voevoda.war.__file__).parent)


def lines_run(work):
    """Return how many lines of War's code the work runs. Each pass of a loop counts."""
    count = 0

    def trace(frame, event, _argument):
        nonlocal count
        count += event == "line"
        return trace if frame.f_code.co_filename.startswith(WAR) else None

    outer_trace = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(outer_trace)
    return count


def one_by_one(campaign, deeds):
    return lambda: [campaign.do_deeds(deed) for deed in deeds]


def as_one_act(campaign, deeds):
    return lambda: campaign.do_deeds(*deeds)


def opening(campaign, deeds):
    campaign.do_deeds(*deeds)
    return lambda: Campaign(campaign.path).close()


def opening_after_undos(campaign, deeds):
    for start in range(0, len(deeds), 10):
        campaign.do_deeds(*deeds[start : start + 10])
        undo_last_act(campaign)
        campaign.redo_edit()
    return lambda: Campaign(campaign.path).close()


def undoing(campaign, deeds):
    campaign.do_deeds(*deeds[:-1])
    campaign.do_deeds(deeds[-1])
    return partial(undo_last_act, campaign)


def correcting(campaign, deeds):
    campaign.commit(backed_up=False)
    campaign.do_deeds(*deeds)
    return lambda: campaign.begin_correction(1)


def correcting_with_stranded_deeds(campaign, deeds):
    """The correction loses Red the county in which it builds, and so all that it has bought there."""
    campaign.commit(backed_up=False)
    campaign.do_deeds(*deeds)
    correction = campaign.begin_correction(1)

    def correct():
        correction.add([CardEntered("T1: A1", Card("T1", (Move("A1"),)))])
        assert len(correction.replays[-1].now.draft.stranded) >= len(deeds) / 10

    return correct


def reading_the_journal(campaign, deeds):
    campaign.do_deeds(*deeds)
    return lambda: journal_lines(campaign, Names(master_view(campaign.game)), most=len(deeds))


def reporting(campaign, deeds):
    campaign.do_deeds(*deeds)
    campaign.commit(backed_up=False)
    return campaign.reports


WAYS = [
    one_by_one,
    as_one_act,
    opening,
    opening_after_undos,
    undoing,
    correcting,
    correcting_with_stranded_deeds,
    reading_the_journal,
    reporting,
]


@pytest.mark.parametrize(("prepare", "fog"), [*((way, "open") for way in WAYS), (as_one_act, "sight")])
def test_later_deeds_take_no_more_work_than_earlier_ones(tmp_path, prepare, fog):
    scenario = SCENARIO | {"settings": {"fog": fog}}
    work = {}
    for length in (40, 80, 240):
        with campaign_of(tmp_path / f"{length}.voevoda", **scenario) as campaign:
            work[length] = lines_run(prepare(campaign, run_of(mixed, length)))
    for_an_early_deed = (work[80] - work[40]) / 40
    for_a_late_deed = (work[240] - work[80]) / 160
    assert for_a_late_deed <= 1.01 * for_an_early_deed
