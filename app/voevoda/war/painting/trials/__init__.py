"""Draws the charts and the maps of a trial's report, for the window and for paper alike."""
