"""The World workspace: the master's hand, tables, treaties, wild units and house rules."""
