"""Attacks, battles, and the fall of cities."""
