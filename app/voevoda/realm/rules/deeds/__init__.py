"""Carries out what is done between turns: a new game, a state's joining, and the master's own changes."""
