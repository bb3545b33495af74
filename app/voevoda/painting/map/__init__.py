"""Paints a map of sectors, with whatever stands on it."""
