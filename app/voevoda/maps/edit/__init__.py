"""Edits to a map. Each is a function from one map to the next."""
