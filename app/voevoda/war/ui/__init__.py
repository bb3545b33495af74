"""War's workspaces, its map editor and its tabletop."""
