"""The campaign file, and every change to it."""

from voevoda.campaign.campaign import Campaign
from voevoda.campaign.entries import CardEntered

SUFFIX = ".voevoda"

__all__ = ["SUFFIX", "Campaign", "CardEntered"]
