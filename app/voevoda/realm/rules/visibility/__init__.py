"""Decides what each state sees, and builds the views that hold only that."""
