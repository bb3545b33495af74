"""The referee for miniatures: in a campaign, and by itself."""
