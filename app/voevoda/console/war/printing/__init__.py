"""The Print workspace."""

from voevoda.console.war.printing.panel import PrintPanel

__all__ = ["PrintPanel"]
