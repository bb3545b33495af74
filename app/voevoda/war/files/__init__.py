"""Reads and writes the files of a War campaign's master: scenarios, decks, rosters and orders."""
