"""The widgets and helpers that every part of the window shares. They know no rule set."""
