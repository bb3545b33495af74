"""Passes on names that are defined elsewhere."""

from voevoda.base.paths import home as home
