"""The Factions workspace: a page a faction, and the counter at which its players are served."""

from voevoda.war.ui.factions.panel import Counter

__all__ = ["Counter"]
