"""Puts steps and views into sentences, in the language in use.

Russian cannot decline a name that a master made up, so sentences keep names in brackets or after a colon.
"""
