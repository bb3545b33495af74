"""No stored text reverses what follows it, whether it has just been typed or is in an old file."""

import pytest

from tests.war.games import campaign_of
from voevoda.base.language import Name
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.game_setup import GameSetup, blank_applications
from voevoda.realm.rules.model.rules import default_rules
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.journal import journal_lines
from voevoda.war.rules.model import deeds
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names

OVERRIDE = "\u202e"


@pytest.fixture
def campaign(tmp_path):
    with campaign_of(tmp_path / "game.voevoda", "L1 A1") as campaign:
        campaign.do_deeds(
            deeds.ChangeUnit("L1", name=Name(f"Red{OVERRIDE} Host"), reason=f"A{OVERRIDE} slip"),
            deeds.SendMessage("red", f"Come{OVERRIDE} at once"),
        )
        campaign.log.add_note(1, f"Tea{OVERRIDE} at five", f"Ol{OVERRIDE}ga")
        yield campaign


def test_what_has_just_been_typed_is_shown_without_them(campaign):
    assert campaign.game.state.units["L1"].name == Name("Red Host")
    assert [message.text for message in campaign.game.state.messages] == ["Come at once"]
    assert campaign.draft.acts[0][0].deed.reason == "A slip"


def test_a_file_that_holds_them_is_read_without_them(campaign):
    assert OVERRIDE.encode() in campaign.path.read_bytes()
    with Campaign(campaign.path) as reopened:
        names = Names(master_view(reopened.game))
        assert [line for line in journal_lines(reopened, names, 100) if OVERRIDE in line.text + line.master] == []
        assert reopened.log.notes() == [(1, "Olga", "Tea at five")]


def test_a_packed_turn_of_realm_is_read_without_them(tmp_path):
    setup = GameSetup(Name(f"The{OVERRIDE} North"), "north", "seed", default_rules(), blank_applications(2))
    with RealmCampaign.create(tmp_path / "realm.voevoda", setup.make_game()) as campaign:
        assert campaign.game.world.title == Name("The North")
