"""Decides who may know what, and builds the views that hold only that."""
