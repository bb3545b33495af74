"""Paints a table of miniatures, for the screen and for paper."""
