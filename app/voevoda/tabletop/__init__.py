"""The tabletop: a referee for the movement of miniatures, in a campaign or by itself."""

SUFFIX = ".table"  # of a table in a file of its own
