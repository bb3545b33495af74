"""War in words."""
