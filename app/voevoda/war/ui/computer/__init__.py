"""The computer player in the window: handing it factions, and playing the demo against it."""
