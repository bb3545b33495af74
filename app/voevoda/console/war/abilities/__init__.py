"""The Abilities workspace: the deck, its editor, and who holds which card."""

from voevoda.console.war.abilities.panel import Abilities

__all__ = ["Abilities"]
