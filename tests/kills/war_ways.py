"""Every way of writing to a War campaign, and the ways that both rule sets share."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from tests.kills.ways import Script, Way
from tests.maps.small_maps import squares
from tests.storage.test_formats import read_sample
from tests.storage.undoing import undo_last_act
from tests.war.campaign.test_redrawn_map import relocation_of, split
from tests.war.games import cards_of, hand_in_cards, scenario_of, steps_of, toml_of
from tests.war.site.phones import USUAL_RECORD, client_of
from voevoda.base.errors import RefusalError
from voevoda.maps.formats.map_file import write_map_file
from voevoda.maps.formats.pictures import read_backdrop
from voevoda.storage import backups
from voevoda.storage.recovery import RecoverySnapshot
from voevoda.storage.schema import FORMAT
from voevoda.war.campaign import entries
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.links import store_site
from voevoda.war.campaign.schedule import Schedule
from voevoda.war.campaign.tabletop_battles import table_for, table_key
from voevoda.war.files.scenario import read_scenario
from voevoda.war.printing.print_queue import PrintQueue
from voevoda.war.printing.ticks.deck import make_tick_card
from voevoda.war.printing.ticks.register import printed_since
from voevoda.war.rules.computer.styles import SENSIBLE
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.rule_values import with_value
from voevoda.war.rules.model.rulings import GiveCounty
from voevoda.war.rules.model.steps import Battle
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.scanning.intake import take_in
from voevoda.war.scanning.scanned_card import ScannedCard

PICTURE = Path(__file__).parents[1] / "maps" / "formats" / "pictures" / "textured-board.jpg"
RULING = GiveCounty("A1", "blue", reason="A bribe")


def make_game(path):
    write_map_file(squares("A1 A2 B1", "S1 S2 S3"), path.with_name("map.geojson"))
    scenario = scenario_of(
        "L1 2 A1, L2 A2, T1 B1, T2 B1",
        map="map.geojson",
        factions={"red": {"treasury": 50}, "blue": {"treasury": 50}},
        counties={"A1": {"holder": "red", "enterprises": {"Keep": "barracks"}}, "B1": {"holder": "blue"}},
        settings={"units_per_barracks": 9},
    )
    path.with_name("game.toml").write_text(toml_of(scenario), encoding="utf-8")
    Campaign.create(path, *read_scenario(path.with_name("game.toml"))).close()
    stick = path.with_name("stick")
    stick.mkdir()
    backups.set_second_folder(stick)


def recording(*edits):
    return lambda campaign: campaign.record(edits)


def change_rules(campaign):
    campaign.do_deeds(deeds.SetRules(with_value(campaign.game.rules, ("prices", "army"), 3)))


def enter_pile(campaign):
    lines = ["L1: A2", "L2: B1"]
    campaign.record_cards([entries.CardEntered(line, *cards_of(campaign.game, line)) for line in lines])


def leave_late_card(campaign):
    campaign.record([entries.CardLeft("T1: A2", *cards_of(campaign.game, "T1: A2"))])


def print_papers(campaign):
    queue = PrintQueue(campaign)
    queue.remember_printed(queue.compose_items(["short"], queue.choices))


def print_tick_cards(campaign):
    queue = PrintQueue(campaign)
    (item,) = queue.compose_items(["ticks"], queue.choices, factions=["blue"])
    queue.remember_printed([item], [make_tick_card(item.content, face, "a4") for face in item.content.faces])


def take_photograph(campaign):
    """Store one sure card and one doubtful one. Reading them writes nothing, so they come as if they had been read."""
    dice = Random(1)
    layouts = printed_since(campaign.log.store, campaign.turn).values()
    sure, doubtful = (
        ScannedCard("pile.jpg", layout.unit, (), dice.randbytes(30_000), corners=[], layout=layout)
        for layout in layouts
    )
    take_in(campaign, [sure, doubtful.doubted("A blot")], "file", late=False)


def sending(path, **fields):
    """Return the work of a helper's phone, which ends when it has its receipt."""

    def send(campaign):
        client, links = client_of(campaign)
        answer = client.post(links["helper", "1"] + path, json={"turn": campaign.turn, "key": path, **fields})
        assert answer.json["receipt"]

    return send


def lay_table(campaign):
    battle = steps_of(campaign.preview(), Battle)[0]
    campaign.record([entries.AtTable(table_key(battle), table_for(battle, master_view(campaign.game)))])


def change_map(campaign):
    relocation = relocation_of(campaign, lambda old: replace(split(old), backdrop=read_backdrop(PICTURE)))
    campaign.change_map(relocation, dict.fromkeys(relocation.questions, "A3"))


def correct_first_turn(campaign):
    correction = campaign.begin_correction(1)
    correction.add([entries.CardWithdrawn("L1", is_correction=True)])
    campaign.accept(correction, "A misread card")


def create_from_scenario(campaign):
    scenario = read_scenario(campaign.path.with_name("game.toml"))
    Campaign.create(campaign.path.with_name("new.voevoda"), *scenario).close()


def restore_backup(campaign):
    backups.restore(backups.newest_good(campaign.path).path, campaign.path.with_name("restored.voevoda"))


def carry_on(campaign):
    RecoverySnapshot(campaign).carry_to(campaign.path.with_name("carried.voevoda")).close()


def carry_on_from_memory(campaign):
    recovery = RecoverySnapshot(campaign)
    recovery.keep_up()
    with patch.object(campaign.log.store, "snapshot", side_effect=RefusalError("The stick has been pulled out.")):
        recovery.carry_to(campaign.path.with_name("rescued.voevoda")).close()


WAYS = (
    Way("schedule", lambda campaign: campaign.clock.set_schedule(Schedule())),
    Way("pause", lambda campaign: campaign.clock.pause()),
    Way("resume", lambda campaign: campaign.clock.resume()),
    Way("ten more minutes", lambda campaign: campaign.clock.extend()),
    Way("note", lambda campaign: campaign.log.add_note(1, "The night shift begins", "Ira")),
    Way(
        "deeds",
        lambda campaign: campaign.do_deeds(deeds.Raise("red", "Q1", "bluff", "A1"), deeds.Pay("red", "blue", 2)),
    ),
    Way("rules", change_rules),
    Way("card", partial(hand_in_cards, orders="L1: A2")),
    Way("undo", undo_last_act),
    Way("redo", Campaign.redo_edit),
    Way("undo of an earlier act", lambda campaign: campaign.undo_act(1)),
    Way("doubted card", recording(entries.CardDoubted("L2"))),
    Way("withdrawn card", recording(entries.CardWithdrawn("L2"))),
    Way("late card left", leave_late_card),
    Way("print choices", lambda campaign: PrintQueue(campaign).choose(duplex=True)),
    Way("print history", print_papers),
    # Layouts with no note of their printing can be read, and the cards are offered for printing again.
    Way("tick layouts", print_tick_cards, parts=2),
    # The pictures go first, and nothing shows one that no entry names.
    Way("photograph", take_photograph, parts=2),
    Way("photograph left out", recording(entries.PhotoLeftOut(2, "T2"))),
    Way("links", lambda campaign: store_site(campaign.log.store, USUAL_RECORD)),
    Way("cards by phone", sending("/cards", cards="L1: A2\nL2: A1")),
    Way("withdrawal by phone", sending("/withdraw", head="L2")),
    Way("purchase by phone", sending("/counter", answers={"faction": "red", "action": "A"})),
    Way("pile of cards", enter_pile),
    Way("second card settled", recording(entries.SecondCardSettled("L1"))),
    Way("tabletop", lay_table),
    Way("ruling", recording(entries.RulingMade(RULING))),
    Way("withdrawn ruling", recording(entries.RulingWithdrawn(RULING))),
    Way("commit", Campaign.commit),
    Way("map with a picture", change_map),
    Way("hand-over to the computer", lambda campaign: campaign.hand_over({"red": SENSIBLE})),
    Way("computer's act", Campaign.play_computer),
    Way("commit with the computer's act", Campaign.commit),
    Way("undo of a commit", Campaign.undo_commit),
    Way("redo of a commit", Campaign.redo_commit),
    Way("correction", correct_first_turn),
    Way("return to an old line", lambda campaign: campaign.restore(campaign.old_lines()[0])),
    Way("clock off", lambda campaign: campaign.clock.turn_off()),
    Way("backup", Campaign.back_up),
    Way("backup at closing", lambda campaign: RecoverySnapshot(campaign).back_up()),
    Way("restore", restore_backup),
    Way("carrying on in another file", carry_on),
    # The turn's entries are then only in memory, so a copy without them is better than none.
    Way("carrying on from memory", carry_on_from_memory, parts=2),
    Way("creation", create_from_scenario),
)


def migration(version):
    """Return the script of a file that an older format has stored."""
    ways = [
        Way("migration", lambda campaign: campaign.log.store.update_format()),
        Way("first note", lambda campaign: campaign.log.add_note(campaign.turn, "Updated")),
    ]
    return Script(f"Format {version}", lambda path: path.write_bytes(read_sample(f"{version}.voevoda")), ways)


WAR = Script("War", make_game, WAYS)
MIGRATIONS = [migration(version) for version in range(1, FORMAT)]
