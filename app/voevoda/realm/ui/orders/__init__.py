"""The Orders workspace."""
