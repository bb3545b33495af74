"""What the rule sets share in the window. It knows none of them."""
