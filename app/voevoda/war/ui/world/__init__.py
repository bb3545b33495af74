"""The World workspace: the master's hand, tables, treaties, wild units and house rules."""

from voevoda.war.ui.world.panel import World

__all__ = ["World"]
