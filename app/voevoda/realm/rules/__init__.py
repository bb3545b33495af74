"""The rules of Realm. They know no files, no clock, and no chance but the game's seeded dice."""
