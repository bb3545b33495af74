"""The Resolve workspace: watching a turn, overruling it, committing it, and putting the past right."""

from voevoda.war.ui.resolve.panel import Resolver

__all__ = ["Resolver"]
