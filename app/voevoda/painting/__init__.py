"""Paints maps, tokens and arrows, for the screen and for paper alike.

Sizes are in pixels of an ordinary screen. On paper such a pixel is 0.75 pt.
"""
