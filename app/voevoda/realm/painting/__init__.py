"""Paints a planet, for the screen and for paper."""
