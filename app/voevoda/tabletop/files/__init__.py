"""The tabletop's files: a table, and a single march."""
