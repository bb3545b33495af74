"""A campaign under the War rules: its log, the turn that is being entered, and its history."""

from voevoda.war.campaign.campaign import Campaign as Campaign
from voevoda.war.campaign.entries import CardEntered as CardEntered
