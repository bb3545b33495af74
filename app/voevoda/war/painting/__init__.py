"""Paints what is particular to War."""
