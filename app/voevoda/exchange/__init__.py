"""Scenarios and orders, in and out of the files that users write."""
