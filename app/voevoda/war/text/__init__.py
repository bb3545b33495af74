"""Puts War into words: the sentences for steps, deeds and rulings, and the contents of every paper.

Everything here works from views and reports, and never from the game's state, so it cannot tell a secret.
"""
