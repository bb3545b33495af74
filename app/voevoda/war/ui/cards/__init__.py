"""The Cards workspace, or card desk, where paper cards are typed in."""
