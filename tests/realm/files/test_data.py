"""The rules data, and the master's deeds."""

from fractions import Fraction

import pytest
import tomli_w
from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.entries import DeedDone
from voevoda.realm.campaign.wording import tell_left_out
from voevoda.realm.files.rules_file import as_table, read_rules, rules_text
from voevoda.realm.rules.deeds.apply_deed import do
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.rules import RULES_FILE, default_rules
from voevoda.realm.rules.model.survey import Survey


def read(tmp_path, text):
    (tmp_path / "data.toml").write_text(text, encoding="utf-8")
    return read_rules(tmp_path / "data.toml")


def test_the_defaults_pass_their_own_checks_and_a_change_comes_back(tmp_path):
    assert read_rules(RULES_FILE) == default_rules()
    rules = read(tmp_path, "spies.hiding = 0.1\n[terrains]\nsea.food = 2")
    assert (rules.spies.hiding, rules.terrains["sea"].food, rules.spies.price) == (Fraction(1, 10), 2, 200)
    assert read(tmp_path, rules_text(rules)) == rules


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("technologies.herbalism.after", ["agronomy"], "in a ring"),
        ("technologies.law.after", ["writting"], "Nearest: writing"),
        ("items.sabre.trade", "magic", "items.sabre: Nobody could ever make"),
        ("items.iron.cost", {"steel": 1}, "items.iron: Nobody could ever make"),
        ("items.bow.picture", "../x", "no picture"),
        ("items.bow.name", "Spear", "name of its own"),
        ("buildings.farm.sector", "fun", "is not one of"),
        ("cities.apart", 0, "above 0"),
        ("cities.apart", "3", "whole number"),
        ("cities.aprt", 3, "Nearest: apart"),
        ("cities.health_curve", [[1, 2], [0, 1]], "left to right"),
        ("forces.speed", -1, "number from 0"),
        ("forces.speed", float("nan"), "number from 0"),
        ("kit.compact", [3], "list of 2"),
        ("planet.width", 100_000, "12 to 400"),
    ],
)
def test_a_flaw_is_told_with_its_place(tmp_path, path, value, cause):
    *tables, key = path.split(".")
    table = root = as_table(default_rules())
    for name in tables:
        table = table[name]
    table[key] = value
    with pytest.raises(RefusalError, match=rf"data.toml, line \d+: .*{cause}"):
        read(tmp_path, tomli_w.dumps(root))


def test_each_deed_does_what_it_says(b):
    (army, unit), game = b.army((5, 5)), b.game
    for deed in (
        deeds.Paint(((6, 6),), "hills"),
        deeds.Paint(((6, 6),), resource="gold"),
        deeds.SetFigure("C1", "people", 70),
        deeds.SetFigure(unit, "xp", 40),
        deeds.Give("C1", {"food": -50_000, "bow": 3}),
        deeds.SetStance("1", "2", "war"),
        deeds.Put(army, (6, 6)),
        deeds.Remove("C3"),
    ):
        game = do(game, deed)
    world, survey = game.world, Survey(game)
    assert (survey.terrain_key((6, 6)), survey.deposit_at((6, 6)).kind, world.forces[army].at) == (
        "hills",
        "gold",
        (6, 6),
    )
    assert (world.cities["C1"].people, world.cities["C1"].goods) == (70, {"coins": 50_000, "bow": 3})
    assert (world.units[unit].xp, survey.at_war("1", "2"), "C3" in world.cities) == (40, True, False)


def test_a_deed_that_could_not_be_played_is_refused(b):
    army, _ = b.army((5, 5))
    for deed in (
        deeds.Paint(((2, 2),), "sea"),
        deeds.Paint(((99, 2),), "hills"),
        deeds.SetFigure("C1", "morale", 101),
        deeds.Give("C1", {"wood": -1}),
        deeds.Put(army, (25, 5)),
        deeds.Remove("1"),
        deeds.Describe("1", email=f"a@{'я' * 60}.org"),
        deeds.Describe("1", email="a@example.org\nBcc: b@example.org"),
        deeds.SetRules(replace(b.rules, items={})),
    ):
        with pytest.raises(RefusalError):
            do(b.game, deed)


def test_a_correction_replays_later_turns_and_strands_what_cannot_be_done(b, tmp_path):
    army, _ = b.army((5, 5))
    with RealmCampaign.create(tmp_path / "game.voevoda", b.game) as campaign:
        campaign.commit()
        campaign.do(deeds.Put(army, (6, 6)), deeds.Give("C2", {"bow": 3}))
        campaign.commit()
        correction = campaign.begin_correction(1)
        correction.add([DeedDone(deeds.Remove(army))])
        assert [one.changed_reports() for one in correction.replays] == [["1"]] * 3
        campaign.accept(correction)
        assert (campaign.turn, campaign.game.world.forces, campaign.game.world.cities["C2"].goods["bow"]) == (3, {}, 3)
        assert list(tell_left_out(campaign.played(2))) == [f"No longer applies. army {army} → 6,6."]


def test_a_correction_does_not_play_past_a_victory_nor_redo_over_a_newer_edit(b, tmp_path):
    with RealmCampaign.create(tmp_path / "game.voevoda", b.game) as campaign:
        for _ in range(3):
            campaign.commit()
        correction = campaign.begin_correction(1)
        with pytest.raises(RefusalError, match="would end in turn 1"):
            correction.add([DeedDone(deeds.Remove("C2")), DeedDone(deeds.Remove("C3"))])
        correction.add([DeedDone(deeds.Describe("1", name="Old"))])
        correction.take_back()
        correction.redo()
        correction.take_back()
        correction.add([DeedDone(deeds.Describe("1", name="New"))])
        assert (len(correction.acts), correction.taken_back) == (1, [])
