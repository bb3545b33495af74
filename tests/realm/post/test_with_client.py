"""A game by mail from end to end: a player's client, real servers, and the master's post office."""

from tests.mail.servers import text_of, zip_of
from tests.realm.post.letters import FIRST, SECOND
from tests.realm.ui.test_client import drop, guide_at_rest
from tests.realm.ui.test_window import click_cell
from voevoda.realm.campaign.campaign import RealmCampaign


def test_three_turns_are_played_between_the_client_and_the_post_office(game, post, cli, sit, answer, qtbot, tmp_path):
    with RealmCampaign(game) as campaign:
        city = next(city for city in campaign.game.world.cities.values() if city.owner == "1")
    cli.run("mail", game, "--reports")
    player = sit()

    for turn in (1, 2, 3):
        [report] = post.new_mail(FIRST)
        archive = tmp_path / f"report-{turn}.zip"
        archive.write_bytes(zip_of(report))
        drop(player, archive)
        player.push(f"Write the orders for turn {turn}")
        guide_at_rest(player, qtbot)
        click_cell(player, city.at)
        guide = guide_at_rest(player, qtbot)
        guide.settings.tax.setFocus()
        player.press("Up")
        guide_at_rest(player, qtbot)
        letter = answer(tmp_path / f"orders-{turn}.eml")
        player.push("Save as mail")

        post.send(letter.read_bytes())
        cli.run("mail", game)
        [check] = post.new_mail(FIRST)
        assert "No fault is found" in text_of(check)

        cli.run("resolve", game, "--commit")
        cli.run("mail", game)
        with RealmCampaign(game) as campaign:
            assert campaign.game.world.cities[city.code].tax == city.tax + turn

    assert len(post.new_mail(FIRST)) == 1
    assert len(post.received(SECOND)) == 4
