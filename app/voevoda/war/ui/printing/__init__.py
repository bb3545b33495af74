"""The Print workspace."""

from voevoda.war.ui.printing.panel import PrintPanel

__all__ = ["PrintPanel"]
