"""Lays documents out as pages, HTML and text. It is given views, and never the state."""
