"""The records of a War game: its rules data, its state, and the cards, steps, deeds and rulings."""
