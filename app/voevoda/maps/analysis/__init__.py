"""What can be found out about a map: its flaws, routes and chokepoints."""
