"""Letters for the game that these tests play."""

from voevoda.realm.campaign.campaign import RealmCampaign

FIRST = "one@example.org"
SECOND = "two@example.org"
PASSWORDS = {1: "aaaaaaa1", 2: "bbbbbbb2"}


def orders(commands="LEADER Olga", *, state=1, turn=1, password=None, game="vale"):
    return f"REALM {game} {state} {password or PASSWORDS[state]} {turn}\n{commands}\nEND\n"


def standing(game):
    """Return the text of each state's standing letter."""
    with RealmCampaign(game) as campaign:
        return {state: letter.body for state, letter in campaign.draft.letters.items()}
