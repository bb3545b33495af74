"""Ability cards: what they reach, and what they do."""
