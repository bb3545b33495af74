"""Works on a campaign until it is killed. It prints a line before its first change, and one after each."""

import sys
from pathlib import Path

from tests.war.games import cards_of, hand_in_cards
from voevoda.storage import file_errors, schema, store
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.rules.model import deeds


def pretend_later_format(set_attribute):
    """Make the program a version with one more file format, by `setattr` or a test's stand-in for it."""

    def later_format(db):
        db.execute(f"PRAGMA user_version = {schema.FORMAT + 1}")
        db.execute("CREATE TABLE later (filler BLOB)")
        db.execute("INSERT INTO later VALUES (zeroblob(3000000))")  # more than SQLite's cache, so it reaches the file

    set_attribute(store, "MIGRATIONS", (*schema.MIGRATIONS, later_format))
    for module in (store, file_errors):
        set_attribute(module, "FORMAT", schema.FORMAT + 1)


def correct_first_turn(campaign):
    correction = campaign.begin_correction(1)
    correction.add([CardEntered("L1: A2", *cards_of(campaign.game_at(1), "L1: A2"))])
    campaign.accept(correction)


CHANGES = [
    lambda campaign: hand_in_cards(campaign, "L1: A6\nD1: B4"),
    lambda campaign: campaign.do_deeds(deeds.Raise("red", "Q1", "bluff", "A1"), deeds.Pay("red", "blue", 2)),
    Campaign.commit,
    lambda campaign: hand_in_cards(campaign, "D1: B1"),
    Campaign.undo_edit,
    Campaign.redo_edit,
    Campaign.commit,
    Campaign.undo_commit,
    Campaign.redo_commit,
    correct_first_turn,
]

if __name__ == "__main__":
    pretend_later_format(setattr)
    print("ready", flush=True)
    with Campaign(Path(sys.argv[1])) as campaign:
        print("migrated", flush=True)
        for change in CHANGES:
            change(campaign)
            print("done", flush=True)
