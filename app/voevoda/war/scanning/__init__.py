"""Reads War's tick cards from pictures. It is slow to load, so it is imported only when there is one to read."""
