"""The window's side of the local site. Nothing here is loaded until the master asks for it."""
