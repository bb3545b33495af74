"""The language of orders (R16.4)."""
