"""The campaign file under any rule set: its SQLite store, its append-only log, corrections and backups."""

SUFFIX = ".voevoda"
