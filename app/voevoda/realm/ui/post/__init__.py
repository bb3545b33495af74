"""The Post workspace, and the post office as it runs behind the window."""
