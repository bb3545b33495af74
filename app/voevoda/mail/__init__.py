"""Fetches and sends mail over TLS. It knows no game."""
