"""What bonuses do to a card, where its zone applies, and what is named for it (G1, Z5)."""

import pytest

from tests.war.rules.abilities.notation.test_card_text import card


def with_bonus(text, bonus):
    return card(f'{text}\nbonus "More": {bonus}').with_bonuses(["More"])


@pytest.mark.parametrize(("text", "amount"), [("attack +1", 2), ("attack -1", -2)])
def test_g1_size_makes_a_gain_or_a_loss_greater(text, amount):
    assert with_bonus(text, "size +1").effects[0].amount == amount


def test_g1_size_adds_to_the_targets_of_an_effect_with_no_amount():
    assert with_bonus("report, unit", "size +1").effects[0].count == 2


def test_g1_a_bonus_makes_a_card_repeatable():
    assert with_bonus("report, unit", "[multi]").tags.multi


@pytest.mark.parametrize(
    ("effect", "applies"),
    [
        ("move, self", False),
        ("move, unit, own", True),
        ("strength +1, zone, own", True),
        ("strength -1, zone, enemy", False),
        ("strength -1, sector, enemy", True),
        ("hide, self\nreport, zone", True),
    ],
)
def test_z5_the_centre_is_in_a_zone_if_the_effect_can_apply_there(effect, applies):
    assert card(f"K1 {effect}").effects[0].applies_at_centre is applies


@pytest.mark.parametrize(("friends", "foes"), [(1, 2), (2, 1)])
def test_a_player_names_both_the_friends_and_the_foes(friends, foes):
    assert card(f"strength +1, {friends} units\nstrength -1, {foes} units").target_slots().units == 3
