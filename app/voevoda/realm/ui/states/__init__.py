"""The States workspace."""
