"""A page as wrappers see it, and the ways to find a place on it."""
