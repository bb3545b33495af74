"""Maps as shapes: map files, the links that follow from them, and layouts for bare graphs."""
