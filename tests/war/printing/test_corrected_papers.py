"""A corrected paper says what was and what is now, and a note says that alone."""

import pytest

from tests.storage.undoing import undo_last_act
from tests.war.games import hand_in_cards
from tests.war.printing.common import page_texts
from tests.war.printing.test_print_queue import CHOICES, correct, play
from voevoda.cli import run
from voevoda.documents.text import as_text
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.printing import paper_content
from voevoda.war.printing.print_queue import Choices, PrintQueue
from voevoda.war.rules.model import deeds
from voevoda.war.text import first_wording

OWN_ROW = "Your units and cards: L1 army 1"
AS_ENTERED = "Place: A2\nAs read: A2\nWhat came of it: Done."
AS_CORRECTED = (
    "Place: B1\nAs read: B1 (changed)\nWhat came of it: It was first entered as “A2”, and the master corrected it."
)


def give_out(press, *kinds, turn=None):
    press.remember_printed(press.compose_items(kinds, CHOICES, turn))


def changes_in(section):
    return {subject: (was, now) for subject, was, now in section.table.rows}


def changes_on(press, kind="short", faction="red", turn=None):
    (item,) = press.compose_items([kind], CHOICES, turn, [faction])
    section = item.content.sections[0]
    assert section.title == "What has changed"
    return changes_in(section)


def note_for(press, reader):
    return next(item.content for item in press.compose_change_notes(CHOICES) if item.owner == reader)


def kinds_to_reprint(press, reader):
    return [item.kind for item in press.compose_corrected(CHOICES) if item.owner == reader]


@pytest.fixture
def printed(start):
    """A campaign in which L1 went to A2 in turn 1, and everyone was given a short report of that."""
    campaign, press = start("L1 A1, T1 A4")
    play(campaign, "L1: A2")
    give_out(press, "short")
    return campaign, press


def test_a_corrected_report_tells_its_owner_only_the_cells_that_differ(printed):
    campaign, press = printed
    correct(campaign, 1, "L1: B1")
    assert changes_on(press)[OWN_ROW] == (AS_ENTERED, AS_CORRECTED)


def test_another_faction_reads_what_has_changed_on_its_map(printed):
    campaign, press = printed
    correct(campaign, 1, "L1: B1")
    assert changes_on(press, faction="blue") == {
        "Map: county A2": ("Holder: Red March", "Holder: nobody"),
        "Map: county B1": ("Holder: nobody", "Holder: Red March"),
        "Map: unit L1 (Red March)": ("army, A2", "army, B1"),
    }


def test_a_correction_that_was_never_printed_is_not_what_was(printed):
    campaign, press = printed
    correct(campaign, 1, "L1: B1")
    correct(campaign, 1, "L1: A2, A3")
    was, _now = changes_on(press)[OWN_ROW]
    assert was == AS_ENTERED
    assert "B1" not in as_text(note_for(press, "blue"))


@pytest.mark.parametrize("compose", [PrintQueue.compose_corrected, PrintQueue.compose_change_notes])
def test_a_second_correction_runs_from_the_first_once_that_was_given_out(printed, compose):
    campaign, press = printed
    correct(campaign, 1, "L1: B1")
    press.remember_printed(compose(press, CHOICES))
    assert press.compose_corrected(CHOICES) == []
    assert press.compose_change_notes(CHOICES) == []
    correct(campaign, 1, "L1: A2")
    assert changes_on(press)[OWN_ROW] == (AS_CORRECTED, AS_ENTERED)


def test_a_correction_that_is_itself_put_right_before_printing_leaves_nothing_to_tell(printed):
    campaign, press = printed
    correct(campaign, 1, "L1: B1")
    correct(campaign, 1, "L1: A2")
    assert press.compose_change_notes(CHOICES) == []


def test_a_corrected_report_that_is_printed_again_says_the_same(printed):
    campaign, press = printed
    correct(campaign, 1, "L1: B1")
    first = changes_on(press)
    give_out(press, "short")
    assert changes_on(press) == first


def test_an_undo_and_another_commit_count_as_a_correction_even_after_a_restart(printed):
    campaign, _press = printed
    campaign.undo_commit()
    play(campaign, "L1: B1")
    with Campaign(campaign.path) as again:
        assert changes_on(PrintQueue(again))[OWN_ROW] == ("Place: A2\nAs read: A2", "Place: B1\nAs read: B1")


def test_one_note_has_every_printed_turn_that_changes(printed):
    campaign, press = printed
    play(campaign, "L1: A3")
    give_out(press, "short")
    play(campaign, "T1: A5")  # its reports are not printed
    correct(campaign, 1, "L1: B1")
    sections = note_for(press, "red").sections
    assert [section.title for section in sections] == ["Turn 1", "Turn 2"]
    assert "“A3” is void" in changes_in(sections[1])[OWN_ROW][1]


def test_a_packet_that_follows_a_short_report_is_marked_and_takes_its_place(printed):
    campaign, press = printed
    correct(campaign, 1, "L1: B1")
    assert OWN_ROW in changes_on(press, "packet")
    give_out(press, "packet")
    assert press.compose_corrected(CHOICES) == []


def test_corrected_order_cards_begin_with_what_has_changed_and_no_note_stands_in_for_them(printed):
    campaign, press = printed
    give_out(press, "orders")
    correct(campaign, 1, "L1: B1")
    press.remember_printed(press.compose_change_notes(CHOICES))
    (cards,) = press.compose_corrected(CHOICES)
    assert str(cards.content.faces[0].notes[0][0]) == "L1 was: Turn 2 · A2; now: Turn 2 · B1"


def test_a_corrected_map_is_followed_by_its_note_with_each_change_once(printed):
    campaign, press = printed
    give_out(press, "map", "poster")
    correct(campaign, 1, "L1: B1")
    assert kinds_to_reprint(press, "") == ["map", "poster", "changes"]
    assert as_text(note_for(press, "")).count("Map: unit L1") == 1


def test_what_was_includes_what_the_master_had_changed_before_the_printing(printed):
    campaign, press = printed
    campaign.do_deeds(deeds.ChangeUnit("L1", at="A3"))
    give_out(press, "map")
    undo_last_act(campaign)
    correct(campaign, 1, "L1: B1")
    assert changes_in(note_for(press, "").sections[0])["Map: unit L1 (Red March)"] == ("army, A3", "army, B1")


def test_a_copy_that_another_version_worded_is_not_quoted(printed, monkeypatch):
    campaign, press = printed
    compose = paper_content.compose_report
    for module in (paper_content, first_wording):
        monkeypatch.setattr(module, "compose_report", lambda *args, **more: compose(*args, **more)._replace(summary=[]))
    correct(campaign, 1, "T1: wait")
    assert kinds_to_reprint(press, "red") == []
    correct(campaign, 1, "L1: B1")
    assert changes_on(press)[OWN_ROW] == ("see the earlier copy", AS_CORRECTED)


def test_of_a_long_list_only_the_stretch_that_differs_is_quoted(start):
    stacks = ", ".join(f"T{number} A4" for number in range(1, 40))
    campaign, press = start(f"{stacks}, T40 A5, T41 A5, L1 A1, L2 A2")
    play(campaign, "L1: wait")
    give_out(press, "short")
    correct(campaign, 1, "T20: A3")
    was, now = changes_on(press)["Your stock: Others' stacks nearby"]
    assert was == "… T19, T20, T21, …"
    assert now == "… T19, T21, …"


def test_a_note_is_in_its_readers_language(printed):
    campaign, press = printed
    correct(campaign, 1, "L1: B1")
    notes = press.compose_change_notes(Choices(languages={"red": "ru"}))
    assert {note.owner for note in notes if "Что изменилось" in as_text(note.content)} == {"red"}


def test_the_command_line_prints_the_notes_alone_and_once(printed, tmp_path, capsys):
    campaign, press = printed
    hand_in_cards(campaign, "T1: A5")
    correct(campaign, 1, "L1: B1")
    command = ["print", str(campaign.path), "--changes", "--out", str(tmp_path / "notes.pdf")]
    assert run(command) == 0
    pages = page_texts((tmp_path / "notes.pdf").read_bytes())
    assert len(pages) == len(press.factions(CHOICES))
    assert all("What has changed" in page for page in pages)
    assert run(command) == 0
    assert "Nothing that was printed has changed." in capsys.readouterr().out


@pytest.fixture
def printed_with_news(start):
    """A campaign whose short reports and chronicle of turn 2 have told of the master's changes."""
    campaign, press = start("L1 A1, T1 A4, G1 B4")
    campaign.commit()
    campaign.do_deeds(deeds.ChangeCounty("B3", fort=2), deeds.Grant("blue", 5))
    play(campaign, "L1: A2")
    give_out(press, "short", "chronicle")
    return campaign, press


def test_the_masters_news_that_a_correction_leaves_alone_is_not_listed_as_changed(printed_with_news):
    campaign, press = printed_with_news
    correct(campaign, 2, "L1: B1")
    assert list(changes_on(press, faction="blue")) == ["Map: county A2", "Map: county B1", "Map: unit L1 (Red March)"]


@pytest.mark.parametrize("reader", ["red", "blue", ""])
def test_a_copy_with_the_masters_news_is_quoted(printed_with_news, reader):
    campaign, press = printed_with_news
    correct(campaign, 2, "L1: B1")
    assert "see the earlier copy" not in as_text(note_for(press, reader))
