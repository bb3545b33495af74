"""Maps as shapes: map files, edits, checks, importers and the generator."""
