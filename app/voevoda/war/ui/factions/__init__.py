"""The Factions workspace: a page a faction, and the counter at which its players are served."""
