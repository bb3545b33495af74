"""Puts the tabletop's verdicts and acts into words."""
