"""The Resolve workspace."""
