"""Carries out what is done between turns: purchases, treaties and the master's own changes."""
