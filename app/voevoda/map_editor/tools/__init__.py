"""The tools in the map editor's toolbar. Each is a subclass of `Tool`, and has a line in `toolbox`."""
