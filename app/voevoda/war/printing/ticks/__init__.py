"""Tick cards on paper: where everything stands on one, its code, and the campaign's record of those printed."""
