"""The panels beside the map editor's canvas."""
