"""Voevoda, a game master's console. Only `voevoda.api` is public."""

__version__ = "0.2.0"
