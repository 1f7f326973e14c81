"""Faster stand-ins for components of a spaCy pipeline, with the same weights and the same output."""
