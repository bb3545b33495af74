"""A map of sectors on the screen."""
