"""Realm in words."""
