"""The rules of the tabletop march. Lengths are in centimetres."""
