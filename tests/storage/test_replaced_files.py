"""Another copy is put in the place of a file that is open. It is noticed, and both versions are kept."""

import shutil
from pathlib import Path

import pytest

from tests.war.games import hand_in_cards
from voevoda import api
from voevoda.storage.check import find_damage
from voevoda.storage.file_errors import ReplacedError
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import make_demo

KEPT_NAME = "blank-before-replacement.voevoda"


def cards_in(path):
    with Campaign(path) as campaign:
        assert list(find_damage(campaign)) == []
        return list(campaign.draft.cards)


def copy_with_cards(path, *cards):
    """Return a copy of a campaign, in which these cards were then entered one at a time."""
    copy = Path(shutil.copy(path, path.with_name("other.voevoda")))
    with Campaign(copy) as campaign:
        for card in cards:
            hand_in_cards(campaign, card)
    return copy


def paste(source, target):
    shutil.copyfile(source, target)


def rename(source, target):
    try:
        source.replace(target)
    except PermissionError:
        pytest.skip("this system does not let an open file be renamed over")


@pytest.mark.parametrize("put", [paste, rename])
@pytest.mark.parametrize(
    "other_cards", [[], ["D1: B4"], ["D1: B4", "L2: E2"]], ids=["older", "as many changes", "more changes"]
)
def test_the_next_card_does_not_go_into_the_other_copy(blank_demo, other_cards, put):
    other = copy_with_cards(blank_demo, *other_cards)
    other_bytes = other.read_bytes()
    with Campaign(blank_demo) as campaign:
        hand_in_cards(campaign, "L1: A6")
        put(other, blank_demo)
        with pytest.raises(ReplacedError, match="another copy has been put in its place"):
            hand_in_cards(campaign, "T1: wait")
    assert blank_demo.read_bytes() == other_bytes


def test_another_campaign_altogether_is_noticed(blank_demo, tmp_path):
    make_demo(tmp_path / "other.voevoda").close()
    with Campaign(blank_demo) as campaign:
        paste(tmp_path / "other.voevoda", blank_demo)
        with pytest.raises(ReplacedError):
            campaign.refresh()


def test_a_copy_that_has_only_gone_further_is_taken_as_it_is(blank_demo):
    with Campaign(blank_demo) as campaign:
        hand_in_cards(campaign, "L1: A6")
        paste(copy_with_cards(blank_demo, "D1: B4"), blank_demo)
        hand_in_cards(campaign, "T1: wait")
    assert cards_in(blank_demo) == ["L1", "D1", "T1"]


@pytest.mark.parametrize("other_cards", [[], ["D1: B4"]], ids=["older", "as many changes"])
def test_the_window_goes_on_in_its_own_version(sit, blank_demo, other_cards, qtbot):
    other = copy_with_cards(blank_demo, *other_cards)
    master = sit(blank_demo)
    master.type("L1 A6\nT1")
    paste(other, blank_demo)
    qtbot.waitUntil(lambda: "Nothing is lost" in master.text())
    master.settle()
    assert master.campaign.path.name == KEPT_NAME
    master.type(" wait\n")
    assert cards_in(blank_demo.with_name(KEPT_NAME)) == ["L1", "T1"]
    assert blank_demo.read_bytes() == other.read_bytes()
    assert "Nothing is lost" in master.text()
    master.push("I have read this")
    assert "Nothing is lost" not in master.text()


def test_the_notice_leaves_the_map_its_room(sit, blank_demo):
    master = sit(blank_demo)
    height = master.map.height()
    master.window.session.raise_alert("The file has been replaced. " * 8)
    master.settle()
    assert master.map.height() > height - 100


def test_the_windows_version_has_its_commits_and_notes(sit, blank_demo, qtbot):
    other = copy_with_cards(blank_demo)
    master = sit(blank_demo)
    master.press("Ctrl+4", "Ctrl+Return", "Return", "Ctrl+3")
    master.type("L1 A6\n")
    master.window.session.do(lambda: master.campaign.log.add_note(2, "the ford is flooded"))
    paste(other, blank_demo)
    qtbot.waitUntil(lambda: "Nothing is lost" in master.text())
    master.settle()
    assert master.campaign.turn == 2
    assert list(master.campaign.draft.cards) == ["L1"]
    assert [note["text"] for note in master.campaign.log.store.rows("notes")] == ["the ford is flooded"]


def test_secrets_stay_off_when_the_window_changes_its_file(sit, blank_demo, qtbot):
    other = copy_with_cards(blank_demo)
    master = sit(blank_demo)
    master.type("L1 A6\n")
    master.press("F9")
    paste(other, blank_demo)
    qtbot.waitUntil(lambda: master.window.session is not None and master.campaign.path.name == KEPT_NAME)
    assert not master.window.session.audience.master


def test_a_script_is_told_where_its_version_is(blank_demo):
    other = copy_with_cards(blank_demo, "D1: B4")
    with api.Campaign(blank_demo) as campaign:
        campaign.enter("L1: A6")
        paste(other, blank_demo)
        with pytest.raises(api.RefusalError, match=KEPT_NAME):
            campaign.enter("T1: wait")
    assert cards_in(blank_demo.with_name(KEPT_NAME)) == ["L1"]
    assert cards_in(blank_demo) == ["D1"]


def test_a_script_that_only_closes_keeps_its_version_too(blank_demo):
    other = copy_with_cards(blank_demo)
    campaign = api.Campaign(blank_demo)
    campaign.enter("L1: A6")
    paste(other, blank_demo)
    with pytest.warns(UserWarning, match=KEPT_NAME):
        campaign.close()
    campaign.close()
    assert cards_in(blank_demo.with_name(KEPT_NAME)) == ["L1"]
