"""The window of a player's client."""
