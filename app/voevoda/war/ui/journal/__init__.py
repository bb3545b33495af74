"""The Journal workspace: what has happened, the standings, and a replay of the war."""
