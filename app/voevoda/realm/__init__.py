"""Realm, the rule set for an empire game by mail."""
