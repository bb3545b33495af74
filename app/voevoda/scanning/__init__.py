"""Reads marks on printed forms from pictures. It knows no game and no Qt.

`pictures` opens a file, `finding` finds the forms in it, `alignment` flattens one, `ink` takes its print away, and
`marks` says what is left. `reading` joins those steps. Its libraries are slow to load, so import it only when needed.
"""
