"""Reads and writes cards as text. The entry form and order files share this grammar, which docs/formats.md describes.

Reading goes from the bottom up: `tokens` cuts a line into words and marks, `lexicon` and `vocabulary` say what the
words may name, `cursor` chooses among those readings, `parser` knows the grammar, and `reader` is the way in.
"""

from voevoda.war.rules.orders.reader import Reader, Reading
from voevoda.war.rules.orders.tokens import DoubtfulCodeError, UnreadableError
from voevoda.war.rules.orders.writer import write_action, write_card

__all__ = ["DoubtfulCodeError", "Reader", "Reading", "UnreadableError", "write_action", "write_card"]
