"""The choice of a turn to look at, with War's own types."""

from voevoda.ui.resolver.turn_selection import TurnSelection
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import Edit
from voevoda.war.rules.model.turn import Turn

WarTurnSelection = TurnSelection[Edit, Draft, Turn]
