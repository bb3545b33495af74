"""The campaign file, and every change to it."""

SUFFIX = ".voevoda"
