"""Edits to a map. Each is a function from one map to the next.

An edit that makes sectors returns their codes as well. One that cannot be done raises `RefusalError`.
"""
