"""Resolves a turn, tick by tick."""
