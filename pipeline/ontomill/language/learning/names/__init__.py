"""Learns to find names of the user's classes from labelled texts."""
