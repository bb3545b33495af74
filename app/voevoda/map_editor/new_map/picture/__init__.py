"""Shows the regions that an import has found over their picture, and lets the master steer it."""
