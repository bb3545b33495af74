"""What a player's client knows and works out, with no window: its reports, its letter and its advice."""
