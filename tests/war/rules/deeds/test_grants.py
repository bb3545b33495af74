"""The master's deeds with ability cards, energy and items (G1, G2, A1, X7)."""

import pytest
from msgspec.structs import replace

from tests.war.games import play
from tests.war.rules.abilities.common import game_with_cards, owned
from tests.war.rules.test_economy import after
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.war.rules.abilities.notation.card_text import read_card
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.facts import Item

# The card with the serial K1 has the key cK1, and so on.
CARDS = {"K1": "strength +1, 2 turns", "K2": owned("[passive] attack +1", "L1")}
GAME = game_with_cards("L1 A1, L2 A2, T1 A5", CARDS, energy=4)
CROWN = Name("Crown")


def card(text, name="New"):
    return read_card(Name(name), text)


def switched(game, *, on):
    rules = replace(game.rules, settings=replace(game.rules.settings, abilities=on))
    return after(game, deeds.SetRules(rules))


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        (deeds.GiveAbility("K9", "red", "cK1", owners=("T1",)), "not a unit of that faction"),
        (deeds.GiveAbility("K9", "red", "cK1", bonuses=("luck",)), "no bonus"),
        (deeds.GiveAbility("K9", "red", "cK2"), "needs an owner"),
        (deeds.GiveAbility("K9", "red", "attack"), "no operation"),
        (deeds.GiveAbility("K2", "red", "cK1"), "cannot be used"),
        (deeds.PutAbility("attack", card("hide")), "name that no other has"),
        (deeds.PutAbility("new", card("hide", name="Card K1")), "name that no other has"),
        (deeds.PutAbility("new", card("hide", name="")), "name that no other has"),
        (deeds.PutAbility("cK1", card("[passive] attack +1")), "#K1 is given out"),
        (deeds.PutAbility("cK2", card("[passive] R2\nattack +1, zone")), "#K2 is given out"),
        (deeds.RemoveAbility("cK1", Name()), "First take these back"),
        (deeds.GrantEnergy("red", 7), "from 0 to 10"),
        (deeds.GrantEnergy("red", -5), "from 0 to 10"),
        (deeds.PutItem("L1", CROWN, "A1"), "cannot be used"),
        (deeds.PutItem("R1", Name(), "A1"), "needs a name"),
        (deeds.PutItem("R1", CROWN, "Z9"), "no sector"),
        (deeds.PassCard("red", "blue", "K2"), "tied to its owners"),
    ],
)
def test_what_is_impossible_is_refused(deed, cause):
    with pytest.raises(RefusalError, match=cause):
        after(GAME, deed)


@pytest.mark.parametrize("serial", ["K2", "K9"])
def test_g2_a_new_copy_or_an_old_one_is_given_owners(serial):
    game = after(GAME, deeds.GiveAbility(serial, "red", "cK2", owners=("L2",)))
    assert game.state.cards[serial].owners == ("L2",)


def test_a_card_is_rewritten_under_its_own_name():
    rewritten = card("[passive] attack +2", name="Card K2")
    assert after(GAME, deeds.PutAbility("cK2", rewritten)).rules.abilities["cK2"] == rewritten


def test_a_spent_card_leaves_the_deck_only_when_its_effects_are_ended():
    game = play(GAME, "L1: #K1").after
    remove = deeds.RemoveAbility("cK1", Name())
    with pytest.raises(RefusalError, match="end their effects"):
        after(game, remove)

    game = after(game, deeds.Dispel("K1"), remove)
    assert list(game.rules.abilities) == ["cK2"]
    assert list(game.state.cards) == ["K2"]


@pytest.mark.parametrize(("amount", "energy"), [(6, 10), (-4, 0)])
def test_a1_energy_is_set_anywhere_from_0_to_10(amount, energy):
    assert after(GAME, deeds.GrantEnergy("red", amount)).state.estates["red"].energy == energy


def test_x7_the_master_places_moves_and_removes_an_item():
    placed = after(GAME, deeds.PutItem("R1", CROWN, "B1"))
    assert placed.state.items == {"R1": Item(CROWN, "B1")}
    assert after(placed, deeds.PutItem("R1", CROWN, bearer="L2")).state.items == {"R1": Item(CROWN, "A2", "L2")}
    assert after(placed, deeds.RemoveItem("R1")).state.items == {}


def test_switching_abilities_off_puts_cards_items_and_effects_aside_until_they_are_on_again():
    game = after(play(GAME, "L1: #K1").after, deeds.PutItem("R1", CROWN, "B1"), deeds.PutItem("R2", CROWN, bearer="L2"))
    off = switched(game, on=False)
    assert off.state.cards == {}
    assert off.state.items == {}
    assert off.state.spells == ()
    assert switched(switched(off, on=False), on=True).state == game.state


def test_a_change_of_other_house_rules_puts_nothing_aside():
    assert switched(GAME, on=True).state == GAME.state


def test_an_effects_turns_run_out_while_it_is_put_aside():
    off = switched(play(GAME, "L1: #K1").after, on=False)
    assert switched(play(off).after, on=True).state.spells == ()


@pytest.mark.parametrize("deed", [deeds.PlaceUnit("R1", "red", "army", 1, "A1"), deeds.PutCard("K1", "red", "attack")])
def test_the_codes_of_what_is_put_aside_stay_taken(deed):
    off = switched(after(GAME, deeds.PutItem("R1", CROWN, "B1")), on=False)
    with pytest.raises(RefusalError, match="cannot be used"):
        after(off, deed)


def test_a_spent_copy_does_not_stop_a_card_from_being_rewritten():
    game = play(game_with_cards("L1 A1", {"K1": "attack +1"}), "L1: #K1").after
    passive = card("[passive] attack +1", name="Card K1")
    assert after(game, deeds.PutAbility("cK1", passive)).rules.abilities["cK1"] == passive


def test_g2_a_card_that_has_outlived_its_owners_can_be_rewritten():
    game = game_with_cards("L1 A1", {"K1": owned("[passive] attack +1", "L1", outlives=True)})
    rewritten = card("[passive] attack +2", name="Card K1")
    game = after(game, deeds.RemoveUnit("L1"), deeds.PutAbility("cK1", rewritten))
    assert game.rules.abilities["cK1"] == rewritten
