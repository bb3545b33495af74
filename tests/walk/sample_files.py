"""The files that a walk begins with: a few games, and one of each kind of file that the program reads."""

import shutil
from datetime import UTC, datetime

from msgspec.structs import replace
from PIL import Image, ImageDraw

from tests.tabletop.common import unit
from voevoda.base.language import Name
from voevoda.base.paths import bundled_path
from voevoda.base.toml_file import TomlFile
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.scenario import read_scenario as read_realm_scenario
from voevoda.realm.printing.delivery import ReportWriter
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.orders.letter import Letter
from voevoda.realm.text.names import format_cell
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.rules.acts import Deployed
from voevoda.war.campaign import demo
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.files.scenario import read_scenario

WAR = "war.voevoda"
WAR_WITH_ABILITIES = "abilities.voevoda"
REALM = "realm.voevoda"
REALM_REPORT = "1.zip"
TABLE = "field.table"
MAP = "map.geojson"

_REALM_SCENARIO = """
rules = "realm"
title = "Три короны"
game = "crowns"
seed = "1"
size = [32, 24]
address = "master@example.org"
states = [
  { email = "one@example.org", password = "walk0001", steward = true },
  { email = "two@example.org", password = "walk0002", steward = true },
  { password = "walk0003", steward = true },
]
"""
_REALM_TURNS = 2
_LETTER = f"""From: one@example.org
Date: Mon, 1 Jun 2026 10:00:00 +0000
Content-Type: text/plain; charset=utf-8

REALM crowns 1 walk0001 {_REALM_TURNS + 1}
COUNTRY Заречье
MOVE nobody N
"""


def lay_out(folder):
    """Write all the files in this folder."""
    _make_war(folder / WAR, demo.SCENARIO, demo.ORDERS)
    abilities = bundled_path("resources", "abilities")
    _make_war(folder / WAR_WITH_ABILITIES, abilities / "scenario.toml", abilities / "orders.txt")
    _make_realm(folder)
    _make_table(folder / TABLE)
    _draw_map(folder / "sketch.png")
    shutil.copy(bundled_path("maps", "three-crowns.geojson"), folder / MAP)
    shutil.copy(bundled_path("resources", "emblems", "key.svg"), folder)
    shutil.copy(bundled_path("resources", "rules", "realm.toml"), folder / "realm-rules.toml")
    for name in ("deck.toml", "scenario.toml"):
        shutil.copy(abilities / name, folder)
    shutil.copy(demo.ORDERS, folder)
    (folder / "units.csv").write_text("unit,faction,at\nQ1,red,A1\n", encoding="utf-8")
    (folder / "empty.txt").touch()
    (folder / "letter.eml").write_text(_LETTER, encoding="utf-8")
    (folder / "letters").mkdir()
    shutil.copy(folder / "letter.eml", folder / "letters")


def _make_war(path, scenario, orders):
    """Make a campaign with the tabletop switched on. Its first turn's cards are in, and they lead to battles."""
    game, geometry = read_scenario(scenario)
    rules = replace(game.rules, settings=replace(game.rules.settings, tabletop=True))
    with Campaign.create(path, replace(game, rules=rules), geometry) as campaign:
        batch = read_orders(campaign.game, [Source.read(orders)])
        campaign.record([CardEntered(line.text, line.card) for line in batch.lines])


def _make_realm(folder):
    scenario = folder / "realm.toml"
    scenario.write_text(_REALM_SCENARIO, encoding="utf-8")
    with RealmCampaign.create(folder / REALM, read_realm_scenario(TomlFile(scenario)).make_game()) as campaign:
        for _turn in range(_REALM_TURNS):
            campaign.commit(backed_up=False)
        writer = ReportWriter(campaign)
        writer.write(writer.packets(states=["1"]), folder, "zip")
        _stage_battle(campaign)


def _stage_battle(campaign):
    """Put an army of state 1 before a city of state 2, with orders to attack it."""
    survey = Survey(campaign.game)
    army = next(force for force in survey.forces_of("1") if survey.fighters_of(force))
    city = survey.cities_of("2")[0]
    camp = next(at for at in survey.planet.neighbours(city.at) if survey.is_land(at) and not survey.forces_at(at))
    campaign.do_deeds(deeds.SetStance("1", "2", "war"), deeds.Put(army.code, camp))
    orders = f"MOVE {army.code} {format_cell(city.at)}"
    campaign.receive_letters([Letter("1", orders, datetime(2026, 5, 1, tzinfo=UTC), "1.eml")])


def _make_table(path):
    file = TableFile.create(path)
    file.record(Deployed("s", unit("red", (30, 10), files=3, ranks=2, name=Name("Spears"))))
    file.record(Deployed("h", unit("blue", (30, 21.9), 180, 2, name=Name("Конница"))))


def _draw_map(path):
    picture = Image.new("RGB", (160, 120), "lightblue")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((20, 20, 80, 100), fill="khaki", outline="black", width=2)
    pen.rectangle((80, 20, 140, 100), fill="salmon", outline="black", width=2)
    picture.save(path)
