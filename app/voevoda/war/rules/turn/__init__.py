"""Resolves a turn, phase by phase."""
