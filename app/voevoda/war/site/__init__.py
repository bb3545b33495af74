"""War's pages for phones. They are built in the server's threads, from a snapshot that never changes."""
