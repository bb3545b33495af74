"""The parts of a correction of a past turn, with War's types filled in."""

from voevoda.storage.correction import BaseCorrection, ReplayedTurn
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import Edit
from voevoda.war.rules.model.turn import Turn

Replay = ReplayedTurn[Draft, Turn]
Correction = BaseCorrection[Edit, Draft, Turn]
