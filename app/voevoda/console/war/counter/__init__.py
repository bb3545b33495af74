"""The Factions workspace: a page a faction, and the counter at which its players are served."""

from voevoda.console.war.counter.panel import Counter

__all__ = ["Counter"]
