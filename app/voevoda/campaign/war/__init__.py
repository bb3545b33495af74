"""A campaign under the War rules."""

from voevoda.campaign.war.campaign import Campaign
from voevoda.campaign.war.entries import CardEntered

__all__ = ["Campaign", "CardEntered"]
