"""Voevoda, a game master's console. Scripts use the command line; no Python name is public yet."""

__version__ = "0.1.0"
