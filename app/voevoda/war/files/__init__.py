"""War's files: scenarios, decks, rosters and cards."""
