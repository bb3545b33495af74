"""The Abilities workspace: the deck, its editor, and who holds which card."""
