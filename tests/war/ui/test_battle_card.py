"""The size and the place of the battle's card over the resolver's map."""

import pytest

from tests.war.games import hand_in_cards
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo


def hidden_or_out_of_sight(master):
    """Return those sectors of the battle on show that the card touches, or whose middle is off the map."""
    resolver = master.resolver
    battle = resolver.timeline.battles[resolver.player.moment.step]
    scene = master.map.scene
    card = resolver.battle_view.geometry().toRectF()
    return [
        code
        for code in battle.place
        if card.intersects(scene.sector_bounds(code)) or not scene.frame.contains(scene.anchor(code))
    ]


def share_of_map(master):
    card = master.resolver.battle_view
    return card.width() * card.height() / (master.map.width() * master.map.height())


def test_no_battle_of_the_large_demo_is_hidden_and_each_card_is_small(sit, tmp_path):
    make_demo(tmp_path / "large.voevoda", LARGE_DEMO).close()
    master = sit(tmp_path / "large.voevoda")
    master.press("Ctrl+4")
    camera = master.map.camera
    assert len(master.resolver.timeline.battles) > 5
    for _battle in master.resolver.timeline.battles:
        master.press("B")
        assert hidden_or_out_of_sight(master) == []
        assert share_of_map(master) < 0.25
        assert master.map.camera == camera


@pytest.fixture
def before_a_great_battle(sit_at):
    """The resolver in a small window, with a battle of four sides and 120 armies in the middle of the map."""
    armies = [f"{letter}{number} {number % 3 + 1}" for letter in "LTGY" for number in range(10, 40)]
    master = sit_at(", ".join(f"{army} {'B2' if army[0] == 'L' else 'B3'}" for army in armies))
    hand_in_cards(master.campaign, "\n".join(f"L{number}: B3" for number in range(10, 40)))
    master.window.resize(1090, 590)
    master.press("Ctrl+4")
    return master


@pytest.mark.parametrize("zoom", [1, 3])
def test_the_map_makes_way_for_a_very_large_battle(before_a_great_battle, zoom):
    master = before_a_great_battle
    master.map.zoom(zoom)
    master.press("B")
    assert hidden_or_out_of_sight(master) == []
    assert master.map.rect().contains(master.resolver.battle_view.geometry())
    master.press("Right", "Right")
    assert hidden_or_out_of_sight(master) == []


def test_a_map_that_made_way_is_whole_again_elsewhere(before_a_great_battle):
    master = before_a_great_battle
    whole = master.map.camera
    master.press("B")
    assert master.map.camera != whole
    master.press("Ctrl+6")
    assert master.map.camera == whole
