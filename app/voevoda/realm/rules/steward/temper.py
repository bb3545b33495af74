"""How bold a steward is. The rules data chooses, so that a game under way keeps the steward that it began with."""

from typing import NamedTuple

from voevoda.realm.rules.model.rules import Rules


class Temper(NamedTuple):
    """The rules of thumb in which one steward differs from another."""

    is_ambitious: bool  # it taxes as far as morale allows, arms in every workshop, and wages war until it has won
    first_turn_of_war: int
    odds_to_attack: float
    least_morale_to_recruit: int
    most_cities: int
    parties_of_colonists: int  # on their way at one time
    colonists_on_foot: int  # in a party
    least_people_to_colonise: int
    people_for_a_soldier_in_peace: int
    people_for_a_defender: int  # when it is attacked before its own time for war
    people_for_a_soldier_in_war: int
    people_for_a_weapon: int  # in a city's store
    people_for_a_workshop: int
    people_for_another_building_site: int


MILD = Temper(
    is_ambitious=False,
    first_turn_of_war=20,
    odds_to_attack=1.5,
    least_morale_to_recruit=60,
    most_cities=9,
    parties_of_colonists=1,
    least_people_to_colonise=1100,
    colonists_on_foot=200,
    people_for_a_soldier_in_peace=30,
    people_for_a_defender=6,
    people_for_a_soldier_in_war=6,
    people_for_a_weapon=8,
    people_for_a_workshop=1200,
    people_for_another_building_site=2500,
)
AMBITIOUS = Temper(
    is_ambitious=True,
    first_turn_of_war=26,
    odds_to_attack=1.1,
    least_morale_to_recruit=78,
    most_cities=12,
    parties_of_colonists=2,
    least_people_to_colonise=2200,
    colonists_on_foot=300,
    people_for_a_soldier_in_peace=30,
    people_for_a_defender=10,
    people_for_a_soldier_in_war=5,
    people_for_a_weapon=6,
    people_for_a_workshop=400,
    people_for_another_building_site=1200,
)


def temper_for(rules: Rules) -> Temper:
    """Return the temper that stewards have under these rules."""
    return AMBITIOUS if rules.stewards.ambitious else MILD
