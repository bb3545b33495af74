"""What the console works out ahead of a turn: what a card means to do, and what an ability would do."""

import pytest

from tests.war.games import cards_of, game_of, play, steps_of, unit_places
from tests.war.rules.abilities.common import faults, game_with_cards
from voevoda.base.language import Name
from voevoda.war.rules.abilities.notation.card_text import read_card
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.turn.intention import EmptyWorld
from voevoda.war.rules.turn.tryout import TRYOUT_SERIAL, try_card


def intention_of(units, order):
    game = game_of(units)
    (card,) = cards_of(game, order)
    return EmptyWorld(game).intention_of(card)


def tryout_of(text, head, written, orders="", cards=()):
    """Try a card with this text, in a game in which red has no energy and these orders are handed in."""
    game = game_with_cards("L1 A1, T1 A5", dict(cards), energy=0)
    return try_card(game, cards_of(game, orders), (), read_card(Name("Tryout"), text), head, written)


def test_an_intention_takes_no_notice_of_enemies():
    assert intention_of("L1 A1, T1 3 A2", "L1: A2, A3").at == "A3"


def test_an_intention_takes_a_berth_for_granted():
    intention = intention_of("L1 A1", "L1: embark S1")
    assert [(route.to, route.style) for route in intention.routes] == [("S1", "ferry")]
    assert intention.voided == []


def test_s2_an_intention_to_embark_in_a_far_sea_is_void():
    (voided,) = intention_of("L1 A1", "L1: embark S3").voided
    assert voided.fault is Fault.SEA_NOT_LINKED


def test_a_fleets_intention_includes_its_passengers_landing():
    (route,) = intention_of("X1 fleet S2, L1 X1", "X1: unload").routes
    assert route.unit == "L1"
    assert route.to == "B2"


def test_a_tryout_has_energy_to_spare_and_goes_ahead_of_the_units_card():
    turn = tryout_of("[5] attack +1", "L1", "", orders="L1: A2")
    assert faults(turn) == []
    assert [step.box.number for step in steps_of(turn, steps.Played)] == [1]
    assert unit_places(turn)["L1"] == "A2"


def test_o3_a_units_own_play_gives_way_to_a_tryout():
    turn = tryout_of("attack +1", "L1", "", orders="L1: #K1", cards={"K1": "defence +1"})
    assert faults(turn) == []
    assert [step.effect for step in steps_of(turn, steps.Boosted)] == ["attack"]


def test_a_tryout_with_more_actions_replaces_the_units_card():
    assert unit_places(tryout_of("[side] attack +1", "L1", ", B1", orders="L1: A2"))["L1"] == "B1"


def test_a_tryout_on_the_global_form_leaves_its_other_cards():
    turn = tryout_of("report, unit", "@red", "T1", orders="@red: #K1 T1", cards={"K1": "report, unit"})
    assert len(steps_of(turn, steps.Scouted)) == 2


@pytest.mark.parametrize(("written", "at"), [("B1", "B1"), ("", "A2")])
def test_a4_a_conditional_card_is_tried_with_the_unit_as_its_owner(written, at):
    turn = tryout_of("[when moves] attack +1", "L1", written, orders="L1: A2")
    assert [step.at for step in steps_of(turn, steps.Fired)] == [at]
    assert unit_places(turn)["L1"] == at


def test_n2_an_intention_gives_no_secret_ban_away():
    game = game_with_cards("L1 A1", {"M1": "ban move, forgiving, unit, 2 turns"})
    game = play(game, "@blue: #M1 L1").after
    (card,) = cards_of(game, "L1: A2")
    assert EmptyWorld(game).intention_of(card).at == "A2"


def test_a_tryout_with_more_actions_leaves_nothing_of_the_units_card():
    assert unit_places(tryout_of("[side] attack +1", "L1", ", wait", orders="L1: A2"))["L1"] == "A1"


def test_g2_a_card_that_is_played_is_tried_without_an_owner_and_so_is_spent():
    assert tryout_of("attack +1", "L1", "").state.cards[TRYOUT_SERIAL].spent
