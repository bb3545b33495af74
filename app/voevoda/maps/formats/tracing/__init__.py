"""Finds the regions of a drawn, painted or photographed map, with whatever help the master gives.

    a picture ──sheet──▶ straight and small ──ink──▶ borders ──cells──▶ a graph ──rooms or pins──▶ a sketch

The thresholds are rules of thumb. After changing one, try it on many kinds of picture.
"""
