"""Finds the names, values and positions in a parsed text."""
