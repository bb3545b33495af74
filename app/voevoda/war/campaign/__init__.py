"""A campaign under the War rules: its log, the turn that is being entered, and its history."""
