"""Reads and writes Voevoda's own map file, and imports other programs' files."""
