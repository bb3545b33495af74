"""War's names for the parts of a correction."""

from voevoda.storage.correction import AnyCorrection, AnyReplay
from voevoda.storage.draft import AnyPlayedTurn
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import Edit
from voevoda.war.rules.turn.resolve import Turn

PlayedTurn = AnyPlayedTurn[Draft, Turn]
Replay = AnyReplay[Draft, Turn]
Correction = AnyCorrection[Edit, Draft, Turn]
