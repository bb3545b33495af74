"""`formats/N.voevoda.xz` is a campaign as format N stored it, and `N.json.xz` is `show --json` of each of its turns.

Neither is ever made again. Each has every kind of deed, a ruling, undos, a correction, prints and notes. Each later one
is the one before it, played on until it has all that its format added. `realm-N` is a Realm game, for each format
that has added to what Realm stores.
"""

import json
import lzma
from pathlib import Path

import pytest

from voevoda import api
from voevoda.base.errors import RefusalError
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.storage import backups
from voevoda.storage.check import find_damage
from voevoda.storage.schema import FORMAT
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.journal import journal_lines
from voevoda.war.campaign.json_output import game_json
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names
from voevoda.war.text.report import compose_report


def read_sample(name):
    return lzma.decompress((Path(__file__).parent / "formats" / f"{name}.xz").read_bytes())


def without_new_keys(now, then):
    """Return today's JSON without the keys that have been added since the sample was made."""
    if isinstance(then, dict):
        return {key: without_new_keys(now[key], then[key]) for key in then}
    if isinstance(then, list):
        return [without_new_keys(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_campaign_of_each_format_opens_whole_and_plays_on(version, tmp_path):
    path = tmp_path / "old.voevoda"
    path.write_bytes(read_sample(f"{version}.voevoda"))
    then = json.loads(read_sample(f"{version}.json"))
    with Campaign(path) as campaign:
        now = [game_json(campaign.game_at(turn)) for turn in range(1, campaign.turn + 1)]
        assert without_new_keys(now, then) == then
        assert [game["units"].keys() for game in now] == [game["units"].keys() for game in then]
        assert all(compose_report(report).summary for turn in range(campaign.turn) for report in campaign.reports(turn))
        kinds = {entry.kind for entry in journal_lines(campaign, Names(master_view(campaign.game)), 10_000)}
        assert kinds >= {"card", "ruling", "deed", "commit", "branch", "note", "print"}
        campaign.commit()
        assert list(find_damage(campaign)) == []


def test_a_realm_game_of_the_fifth_format_opens_whole_and_plays_on(tmp_path):
    path = tmp_path / "old.voevoda"
    path.write_bytes(read_sample("realm-5.voevoda"))
    then = json.loads(read_sample("realm-5.json"))
    with api.Campaign(path) as campaign:
        now = [campaign.show(turn) for turn in range(1, campaign.turn + 1)]
        assert without_new_keys(now, then) == then
    with RealmCampaign(path) as campaign:
        assert campaign.deadline is not None
        assert campaign.post.outgoing("sent") != []
        campaign.commit()
        assert list(find_damage(campaign)) == []


@pytest.fixture
def first_format(tmp_path):
    path = tmp_path / "old.voevoda"
    path.write_bytes(read_sample("1.voevoda"))
    return path


def test_a_file_that_is_only_read_keeps_its_format(first_format):
    with Campaign(first_format) as campaign:
        assert campaign.old_lines()
        assert list(find_damage(campaign)) == []
    assert first_format.read_bytes() == read_sample("1.voevoda")


def test_the_copy_from_before_a_migration_outlives_the_rotation(first_format, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 1)
    with Campaign(first_format) as campaign:
        for _ in range(3):
            campaign.commit()
    newest, oldest = backups.backups_of(first_format)
    assert newest.turn == campaign.turn
    assert oldest.path.read_bytes() == read_sample("1.voevoda")


def test_the_copy_from_before_a_migration_is_not_migrated_by_a_look_at_it(first_format):
    with Campaign(first_format) as campaign:
        campaign.commit()
    oldest = backups.backups_of(first_format)[-1].path
    with Campaign(oldest) as campaign, pytest.raises(RefusalError, match="is a backup"):
        campaign.commit()
    assert oldest.read_bytes() == read_sample("1.voevoda")
