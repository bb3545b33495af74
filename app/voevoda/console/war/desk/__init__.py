"""The Cards workspace, where paper cards are typed in."""

from voevoda.console.war.desk.panel import Desk

__all__ = ["Desk"]
