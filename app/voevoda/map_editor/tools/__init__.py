"""The tools in the map editor's toolbar."""
