"""Carries out the commands in a state's orders."""
