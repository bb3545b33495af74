"""Trial games: computer players play one position many times over, to show whether it is fair.

`setup` says what is to be tried, `play` plays one game, `count` turns games into a `Tally`, and `pool` shares the games
out among the processor's cores. `result` knows no state, so it can be put into words and pictures.
"""
