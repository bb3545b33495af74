"""Trial games in the window."""
