"""Puts Realm into words. Everything here works from a view, and so cannot give away what its reader may not know."""
