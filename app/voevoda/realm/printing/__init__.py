"""Realm's reports as pages and files."""
