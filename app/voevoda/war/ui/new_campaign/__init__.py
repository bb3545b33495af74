"""The way from a map to a campaign: the guided start, and a change of map in mid-game."""
