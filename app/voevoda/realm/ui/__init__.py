"""Realm's workspaces."""
