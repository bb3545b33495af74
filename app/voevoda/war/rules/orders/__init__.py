"""Reads and writes cards as text. The entry form and order files share this grammar, which docs/formats.md describes.

Reading goes from the bottom up: `tokens` cuts a line into words and marks, `lexicon` and `vocabulary` say what the
words may name, `cursor` chooses among those readings, `parser` knows the grammar, and `reader` is the way in.
"""
