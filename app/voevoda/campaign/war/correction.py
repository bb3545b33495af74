"""War's names for the parts of a correction."""

from voevoda.campaign.core.correction import AnyCorrection, AnyReplay
from voevoda.campaign.core.draft import AnyPlayedTurn
from voevoda.campaign.war.draft import Draft
from voevoda.campaign.war.entries import Edit
from voevoda.war.resolve import Turn

PlayedTurn = AnyPlayedTurn[Draft, Turn]
Replay = AnyReplay[Draft, Turn]
Correction = AnyCorrection[Edit, Draft, Turn]
