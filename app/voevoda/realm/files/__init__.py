"""Realm's files: the rules data, a new game, applications and mailed orders."""
