"""Who is meant by a typed name, and which two people may be one."""

import pytest

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.war.rules.model.people import Person, may_be_one_person
from voevoda.war.rules.orders.person_names import Twins, likely_twins, owner_named

UMBRANOX = Name("Count Umbranox", "граф Умбранокс")
PEOPLE = {
    "umbranox": Person(UMBRANOX, "red"),
    "osmund": Person(Name("Count Osmund"), "red"),
    "guard": Person(Name("Guard 10"), "red"),
    "olga": Person(Name("Olga the Fair"), "blue"),
    "late": Person(Name("Harald the Late"), "red", gone=True),
}


@pytest.mark.parametrize("typed", ["Умбранокс", "ГРАФ  умбранокс", "умб", "ev,h", "umbranox", "Count Umbranoks"])
def test_a_name_is_known_without_its_title_and_in_either_language_or_layout(typed):
    assert owner_named(typed, PEOPLE, "red") == UMBRANOX


@pytest.mark.parametrize("typed", ["Olga", "Harald", "Um", "Guard 1"])
def test_a_name_that_is_nobodys_in_the_faction_stays_as_it_is(typed):
    assert owner_named(typed, PEOPLE, "red") == Name(typed)


def test_a_name_that_fits_two_is_refused():
    with pytest.raises(RefusalError, match="Count Umbranox, Count Osmund"):
        owner_named("Count", PEOPLE, "red")


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("Umbranox", "Umbranoxx", True), ("Ratibor the Bold", "Ratibor the Bald", True), ("Guard 11", "Guard 12", False)],
)
def test_a_slip_of_the_pen_is_told_from_another_name(first, second, expected):
    assert may_be_one_person(Name(first), Name(second)) == expected


def test_twins_are_of_one_faction_and_keep_the_fuller_name():
    more = {"short": Person(Name("Умбранокс"), "red"), "stranger": Person(Name("Osmund"), "blue")}
    assert likely_twins(more | PEOPLE) == [Twins("short", into="umbranox")]
