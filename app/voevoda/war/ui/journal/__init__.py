"""The Journal workspace: what has happened, the standings, and a replay of the war."""

from voevoda.war.ui.journal.panel import Journal

__all__ = ["Journal"]
