"""Errors, progress, files, paths and language: what every other package may use."""
