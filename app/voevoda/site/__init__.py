"""What any small site on a camp's network needs: a server, its limits and its guards. It knows no game."""
