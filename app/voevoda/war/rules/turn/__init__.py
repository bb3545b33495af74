"""Resolves a turn. Begin with `resolve.py`, which goes through the turn's stages, and then read `phase.py`."""
