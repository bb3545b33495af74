"""Reads and writes Voevoda's own map file, and imports other programs' files.

An import goes through these modules in turn:

1. `importer` asks each `MapFormat` whether it reads the file, and that format finds the file's regions.
2. `default_choices` settles whatever the master has left to the program.
3. `build_mesh` makes one mesh of the regions, in which neighbours share their borders.
4. `assign_attributes` gives the sectors their names, kinds, provinces and codes.

To add a format, write a `MapFormat` in a new module, and add it to `importer.FORMATS` and to `file_names`.
"""
