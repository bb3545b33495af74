"""The widgets of the referee for miniatures, which serves both a campaign and a table in a file of its own."""
