"""The ways to a new map: importing, drawing or generating one, or copying one that is ready-made."""
