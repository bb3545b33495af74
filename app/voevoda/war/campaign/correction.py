"""The parts of a correction of a past turn, with War's types filled in."""

from voevoda.storage.correction import AnyCorrection, AnyReplay
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import Edit
from voevoda.war.rules.turn.resolve import Turn

Replay = AnyReplay[Draft, Turn]
Correction = AnyCorrection[Edit, Draft, Turn]
