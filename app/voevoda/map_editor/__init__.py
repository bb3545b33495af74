"""The map editor. It is loaded when it is first opened."""
