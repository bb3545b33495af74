"""The Abilities workspace: the deck, its editor, and who holds which card."""

from voevoda.war.ui.abilities.panel import Abilities

__all__ = ["Abilities"]
