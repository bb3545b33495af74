"""What the desk and the counter work out as things are entered. The window and the phones share it."""
