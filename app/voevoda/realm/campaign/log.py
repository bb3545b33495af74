"""The log of a Realm campaign."""

from voevoda.realm.campaign.entries import Entry
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.planet import Planet
from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.world import World
from voevoda.storage.log import BaseLog, RecordTypes


class RealmLog(BaseLog[Game]):
    """Says which records a Realm campaign stores."""

    types = RecordTypes("realm", entry=Entry, game=Game, board=Planet, rules=Rules, state=World, step=Step, packed=True)
