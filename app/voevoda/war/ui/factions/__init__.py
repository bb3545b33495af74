"""The Factions workspace: the counter at which factions and their people are served, with a page for each."""
