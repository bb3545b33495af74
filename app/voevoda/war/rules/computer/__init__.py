"""War's computer player.

`plan` is the way in. It is given one faction's report and never the game, so it cannot know more than a player would.
`hand_in` then takes its purchases and cards into the game, by the same checks and the same grammar as a player's.
"""
