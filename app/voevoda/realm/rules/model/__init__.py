"""The records of a Realm game, and the questions and formulas that all its rules share."""
