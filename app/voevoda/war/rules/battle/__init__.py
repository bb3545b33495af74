"""Finds where battles happen and who fights whom, and fights them."""
