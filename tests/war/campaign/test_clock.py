import time as system_time
from datetime import UTC, datetime, time, timedelta

import pytest

from tests.war.clocks import SetTime, at
from tests.war.games import campaign_of, cards_of, hand_in_cards
from voevoda.base.errors import RefusalError
from voevoda.cli import run
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.campaign.schedule import Night, Schedule
from voevoda.war.campaign.typed_times import read_night, read_times
from voevoda.war.printing.print_queue import Choices, PrintQueue
from voevoda.war.text.content import printed_texts
from voevoda.war.text.deadline import describe_deadline

NIGHT = Night(time(23), time(9))
HALF_HOURS = Schedule(minutes=30, night=NIGHT)
BY_TIMES = Schedule(times=(time(10), time(14, 30), time(16)))


@pytest.fixture
def computer(monkeypatch):
    return SetTime(monkeypatch)


@pytest.fixture
def campaign(tmp_path, computer):
    """A campaign whose first turn's cards are due at 14:30."""
    with campaign_of(tmp_path / "game.voevoda", "L1 A1, L2 A1") as campaign:
        campaign.clock.set_schedule(HALF_HOURS)
        yield campaign


@pytest.mark.parametrize(
    ("schedule", "last", "committed", "expected"),
    [
        (HALF_HOURS, "14:30", "14:38", at("15:00")),
        (HALF_HOURS, "14:30", "14:45", at("15:00")),
        (HALF_HOURS, "14:30", "14:45:20", at("15:16")),
        (HALF_HOURS, "14:30", "14:20", at("14:50")),
        (HALF_HOURS, "22:30", "22:35", at("23:00")),
        (HALF_HOURS, "22:50", "22:55", at("09:20", 11)),
        (HALF_HOURS, "23:00", "23:20", at("09:30", 11)),
        (Schedule(minutes=30), "23:45", "23:50", at("00:15", 11)),
        (Schedule(minutes=30, night=Night(time(1), time(8))), "00:50", "00:55", at("08:20")),
        (BY_TIMES, "14:30", "14:38", at("16:00")),
        (BY_TIMES, "14:30", "14:20", at("16:00")),
        (BY_TIMES, "14:30", "15:55", at("10:00", 11)),
        (BY_TIMES, "10:00", "15:00", at("16:00")),
        (Schedule(times=(time(14), time(14, 10), time(14, 20))), "14:00", "14:03", at("14:10")),
    ],
)
def test_the_next_deadline(schedule, last, committed, expected):
    assert schedule.next_deadline(at(last), at(committed)) == expected


@pytest.mark.skipif(not hasattr(system_time, "tzset"), reason="Windows cannot change a process's zone")
def test_summer_time_moves_the_morning_but_not_a_cycles_length(monkeypatch):
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
            system_time.tzset()
            evening = datetime(2026, 3, 28, 21, 50, tzinfo=UTC)  # 22:50, and the clocks go forward in the night
            assert f"{HALF_HOURS.first_deadline(evening).astimezone():%H:%M %Z}" == "09:20 CEST"
            assert BY_TIMES.first_deadline(evening) - evening == timedelta(hours=10, minutes=10)
            assert Schedule(minutes=600).first_deadline(evening) - evening == timedelta(hours=10)
    finally:
        system_time.tzset()


def test_a_deadline_outlasts_a_restart_and_commits_nothing(campaign, computer):
    computer.go_to("14:29:59")
    assert not campaign.clock.is_late()
    computer.go_to("09:00", 12)
    with Campaign(campaign.path) as again:
        assert again.clock.deadline() == at("14:30")
        assert again.clock.is_late()
        assert not again.clock.is_late(at("14:10"))
        assert again.turn == 1


def test_neither_an_undone_commit_nor_a_correction_moves_a_deadline(campaign, computer):
    computer.go_to("14:35")
    campaign.commit()
    computer.go_to("14:55")
    campaign.undo_commit()
    assert campaign.clock.deadline() == at("14:30")
    campaign.commit()
    assert campaign.clock.deadline() == at("15:00")
    campaign.accept(campaign.begin_correction(1))
    assert campaign.clock.deadline() == at("15:00")


def test_a_pause_keeps_the_time_that_was_left(campaign, computer):
    computer.go_to("14:20")
    campaign.clock.pause()
    computer.go_to("16:00")
    assert not campaign.clock.is_late()
    assert campaign.clock.deadline() is None
    campaign.clock.resume()
    assert campaign.clock.deadline() == at("16:10")


def test_a_pause_after_the_deadline_holds_only_the_next_turn(campaign, computer):
    computer.go_to("14:35")
    campaign.clock.pause()
    assert campaign.clock.is_late()
    computer.go_to("15:30")
    campaign.commit()
    campaign.clock.resume()
    assert campaign.clock.deadline() == at("15:55")


@pytest.mark.parametrize(("pressed", "expected"), [("14:25", "14:40"), ("14:33:10", "14:44")])
def test_ten_more_minutes_are_never_less_than_ten(campaign, computer, pressed, expected):
    computer.go_to(pressed)
    campaign.clock.extend()
    assert campaign.clock.deadline() == at(expected)


def test_ten_more_minutes_run_on_into_the_night(campaign, computer):
    computer.go_to("22:58")
    campaign.clock.extend()
    computer.go_to("23:02")
    assert campaign.clock.countdown().time_left(computer.now) == timedelta(minutes=6)
    campaign.clock.pause()
    computer.go_to("23:12")
    campaign.clock.resume()
    assert campaign.clock.deadline() == at("23:18")


def test_a_new_schedule_keeps_this_turns_deadline_and_turning_off_forgets_it(campaign):
    campaign.clock.set_schedule(Schedule(minutes=90))
    assert campaign.clock.deadline() == at("14:30")
    campaign.clock.turn_off()
    campaign.commit()
    assert campaign.clock.deadline() is None


@pytest.mark.usefixtures("computer")
@pytest.mark.parametrize(("day", "words"), [(10, "by 09:20"), (11, "by 09:20 (Sat)"), (17, "by 09:20 (17.07)")])
def test_a_deadline_names_its_day_unless_that_is_today(day, words):
    assert describe_deadline(at("09:20", day)) == words


def test_times_are_read_as_they_are_commonly_typed():
    assert read_times("15.30; 9, 1200 9:00 10Ж15", NIGHT) == (time(9), time(10, 15), time(12), time(15, 30))


@pytest.mark.parametrize(
    ("text", "cause"), [("", "Write the times"), ("10, 25:00", "“25:00” is not"), ("10, 2:00", "at night: 02:00")]
)
def test_bad_times_are_refused(text, cause):
    with pytest.raises(RefusalError, match=cause):
        read_times(text, NIGHT)


def test_a_night_of_no_length_is_refused():
    with pytest.raises(RefusalError, match="the same time"):
        read_night("9", "09:00")


def words_of(campaign, kind, turn=None):
    items = PrintQueue(campaign).compose_items([kind], Choices(), turn)
    return " ".join(text for item in items for text in printed_texts(item.content))


@pytest.mark.parametrize("kind", ["orders", "short", "people"])
def test_papers_print_the_deadline(demo, computer, kind):
    demo.clock.set_schedule(HALF_HOURS)
    assert "by 14:30" in words_of(demo, kind)


def test_an_earlier_turns_report_prints_no_deadline(campaign):
    campaign.commit()
    assert "Hand in" not in words_of(campaign, "short", turn=0)


def test_a_moved_deadline_corrects_no_paper(campaign):
    campaign.commit()
    queue = PrintQueue(campaign)
    queue.remember_printed(queue.compose_items(["orders", "short"], Choices()))
    campaign.clock.extend()
    campaign.accept(campaign.begin_correction(1))
    assert queue.compose_corrected(Choices()) == []


def test_a_sheet_that_is_read_again_makes_only_its_new_rows_late(campaign, computer):
    hand_in_cards(campaign, "L1: A2")
    computer.go_to("14:31")
    campaign.record_cards([CardEntered("", card) for card in cards_of(campaign.game, "L1: A2\nL2: A2")])
    assert campaign.draft.late == {"L2"}


def test_the_orders_command_stores_marks_and_warns(campaign, computer, tmp_path, capsys):
    orders = tmp_path / "orders.txt"
    orders.write_text("L1: A2")
    computer.go_to("14:31")
    assert run(["orders", str(campaign.path), str(orders)]) == 0
    assert "The deadline was 14:30. Cards marked as late: 1." in capsys.readouterr().err
    campaign.refresh()
    assert campaign.draft.late == {"L1"}
