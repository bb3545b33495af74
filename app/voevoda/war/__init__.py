"""War, the rule set for the war map and the economy of a live-action game."""
