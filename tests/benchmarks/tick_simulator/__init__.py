"""Inks, cuts and photographs printed tick cards. It knows the reader only through `print --marks` and `scan --json`."""
