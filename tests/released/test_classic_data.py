"""Realm's classic data is the release's, and gives the release's games."""

from fractions import Fraction
from pathlib import Path

import pytest

from tests.realm.long_game import play_turns
from tests.released.recorder import RELEASED_REALM_DATA, run_command, unpack_fixture
from voevoda.base.language import Name
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.game_setup import GameSetup, blank_applications
from voevoda.realm.files.rules_file import read_rules
from voevoda.realm.rules.model.rules import CLASSIC_RULES_FILE, classic_rules

# The release gave these after 40 turns of `new --rules realm --states 3 --stewards --seed 5 --size 28x22`.
RELEASED_SCORES = {"1": 827.06, "2": 959.81, "3": 798.2}


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def first_position(path):
    with RealmCampaign(Path(path)) as campaign:
        return campaign.game_at(1)


def test_a_classic_game_has_the_rules_of_the_released_one():
    released = first_position(unpack_fixture("realm.voevoda", "."))
    run_command("new", "new.voevoda", "--rules", "realm", "--data", "classic", "--size", "20x16")
    made = first_position("new.voevoda")
    assert made.rules == released.rules


def test_stewards_play_a_classic_game_as_they_did_in_the_release():
    game = GameSetup(Name("g"), "g", "5", classic_rules(), blank_applications(3, steward=True), (28, 22)).make_game()
    *_earlier, last = play_turns(game, 40)
    scores = {code: state.score for code, state in last.after.world.states.items()}
    assert scores == {code: Fraction(str(score)) for code, score in RELEASED_SCORES.items()}


def test_the_data_that_the_release_printed_turns_no_later_rule_on():
    assert read_rules(unpack_fixture(RELEASED_REALM_DATA, ".")) == classic_rules()


def test_the_classic_file_names_every_setting():
    assert read_rules(CLASSIC_RULES_FILE) == classic_rules()


def test_the_classic_data_is_printed_by_name():
    assert run_command("data", "--classic").output == CLASSIC_RULES_FILE.read_text(encoding="utf-8")


def test_a_file_that_is_called_classic_is_still_read():
    Path("classic").write_text("victory.last_turn = 7")
    run_command("new", "new.voevoda", "--rules", "realm", "--data", "classic", "--size", "20x16")
    assert first_position("new.voevoda").rules.victory.last_turn == 7
