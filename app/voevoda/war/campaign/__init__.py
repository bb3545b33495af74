"""A campaign under the War rules."""

from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered

__all__ = ["Campaign", "CardEntered"]
