"""What any rule set is played with: codes, factions and the board."""
