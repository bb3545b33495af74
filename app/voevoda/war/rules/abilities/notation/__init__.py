"""Reads and writes the notation in which a master types an ability card (see docs/abilities.md)."""
