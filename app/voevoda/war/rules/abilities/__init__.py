"""Ability cards, and the built-in operations, which are cards too: what they reach, and what they do.

The rules are in docs/abilities.md. A card comes into play through `operations` if a player plays it, and through
`conditions` if it works by itself. Either makes a `Casting` and hands it to `effects`, which asks `targeting` what it
lands on. An effect that lasts is left in the state as a spell, which `spells` and `bans` look up.
"""
