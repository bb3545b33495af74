"""The Cards workspace, where paper cards are typed in."""

from voevoda.war.ui.cards.panel import Desk

__all__ = ["Desk"]
