"""The tabletop march: a referee for the movement of miniatures. Lengths are in centimetres."""
