"""Makes a map from a seed."""
