"""The Print workspace."""

from voevoda.console.printing.panel import PrintPanel

__all__ = ["PrintPanel"]
