"""A campaign that was stored before there were people has its owners and rulers as people (L1)."""

import pytest

from tests.released.recorder import unpack_fixture
from voevoda.base.language import Name
from voevoda.storage.check import find_damage
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.printing.turn_sources import SourceCache
from voevoda.war.rules.model import deeds


@pytest.fixture
def released(tmp_path):
    with Campaign(unpack_fixture("war.voevoda", tmp_path)) as campaign:
        yield campaign


def test_every_owner_in_every_turn_is_a_person(released):
    games = [released.game_at(turn) for turn in range(1, released.turn + 1)]
    owners = [
        game.roll.owner(unit.faction, unit.owner) for game in games for unit in game.state.units.values() if unit.owner
    ]
    assert len(owners) > 50
    assert all(owners)


def test_people_keep_their_ids_from_turn_to_turn(released):
    first = released.game_at(1).state.people
    now = released.game.state.people
    assert {key: now[key].name for key in first} == {key: person.name for key, person in first.items()}


def test_any_number_of_units_can_be_raised_as_before(released):
    assert released.game.rules.settings.raises_a_turn == 0


def test_its_people_have_reports_of_past_turns(released):
    sources = SourceCache(released).of_turn(1)
    people = list(released.game_at(1).state.people)
    assert [sources.own_report(person).person for person in people] == people


def test_a_change_to_its_people_is_stored_and_outlasts_a_commit(released):
    key, person = next((key, person) for key, person in released.game.state.people.items() if not person.gone)
    released.do_deeds(deeds.PutPerson(key, Name("the Usurper"), person.faction, leader=True))
    released.commit()
    with Campaign(released.path) as reopened:
        assert reopened.game.state.people[key].name == Name("the Usurper")
        assert reopened.game_at(1).state.people[key] == person
        assert list(find_damage(reopened)) == []
