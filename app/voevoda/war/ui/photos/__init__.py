"""Tick cards at the desk: taking their pictures in, and settling the doubtful ones."""
