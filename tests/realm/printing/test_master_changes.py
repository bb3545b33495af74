"""What the master changes before a turn of Realm is news to the states that can see it."""

import pytest

from voevoda.documents.text import as_text
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.rules.model import deeds
from voevoda.realm.text.report import compose_report

TITLE = "What the master changed before this turn"


@pytest.fixture
def campaign(board, tmp_path):
    """A campaign at turn 2, in which state 1 has an army of its own and one of state 2's beside its capital."""
    x, y = board["C1"].at
    board.army((x + 1, y))
    board.army((x, y + 1), owner="2")
    with RealmCampaign.create(tmp_path / "game.voevoda", board.game) as campaign:
        campaign.commit()
        yield campaign


def army_of(campaign, state):
    return next(force for force in campaign.game.world.forces.values() if force.owner == state)


def news(campaign, state):
    """Return the lines on the master's changes in a state's last report."""
    sections = compose_report(campaign.reports()[state]).sections
    return " ".join(str(line) for section in sections if section.title == TITLE for line in section.lines)


@pytest.mark.parametrize(
    ("deed", "told"),
    [
        (deeds.SetFigure("1", "treasury", 500), "→ 500"),
        (deeds.SetFigure("C1", "tax", 33), "→ 33"),
        (deeds.Give("C1", {"coins": 7}), "coins +7"),
        (deeds.Teach("1", "writing"), "Technologies gained: Writing."),
    ],
)
def test_a_change_to_a_states_secrets_is_told_to_it_alone(campaign, deed, told):
    campaign.do_deeds(deed)
    campaign.commit()
    assert told in news(campaign, "1")
    assert not news(campaign, "2")


def test_an_army_that_is_taken_away_is_news_to_its_state_and_to_one_that_saw_it(campaign):
    code = army_of(campaign, "2").code
    campaign.do_deeds(deeds.Remove(code, reason="a secret cause"))
    campaign.commit()
    assert code in news(campaign, "2").partition("Taken away:")[2]
    assert code in news(campaign, "1").partition("No longer in sight:")[2]
    assert not news(campaign, "3")
    assert "secret cause" not in as_text(compose_report(campaign.reports()["2"]))


def test_an_army_that_is_put_elsewhere_is_told_with_both_cells(campaign):
    army = army_of(campaign, "1")
    x, y = army.at
    campaign.do_deeds(deeds.Put(army.code, (x + 1, y)))
    campaign.commit()
    assert f"{army.code}: {x},{y} → {x + 1},{y}." in news(campaign, "1")


def test_a_stance_is_news_to_both_states(campaign):
    campaign.do_deeds(deeds.SetStance("1", "2", "alliance"))
    campaign.commit()
    assert "Your stance towards" in news(campaign, "1")
    assert "towards you" in news(campaign, "2")


def test_a_change_is_news_only_once(campaign):
    campaign.do_deeds(deeds.SetFigure("1", "treasury", 500))
    campaign.commit()
    campaign.commit()
    assert not news(campaign, "1")


def test_anothers_army_that_is_taken_away_while_the_game_is_set_up_is_not_told_of(campaign):
    campaign.undo_commit()
    campaign.do_deeds(deeds.Remove(army_of(campaign, "2").code))
    campaign.commit()
    assert not news(campaign, "1")
