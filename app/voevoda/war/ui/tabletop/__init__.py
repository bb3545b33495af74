"""The Tabletop workspace, where a battle is fought with miniatures."""
