"""The clock of the cycles: its countdowns, its schedule, and the cards that come after a deadline."""
