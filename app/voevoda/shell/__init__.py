"""The main window, its first screen, its menus and its manual, and the list of rule sets."""
