"""Cards as text. The entry form and order files share this grammar, which docs/formats.md describes."""

from voevoda.war.rules.orders.reader import Reader, Reading
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.orders.writer import write_action, write_card

__all__ = ["Reader", "Reading", "UnreadableError", "write_action", "write_card"]
