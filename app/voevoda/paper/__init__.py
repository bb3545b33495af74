"""Lays reports out as PDF, HTML and text. It is given views, and never the state."""

from voevoda.paper.packets import write_reports

__all__ = ["write_reports"]
