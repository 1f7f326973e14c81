"""Mentions in a parsed text, and the entities that they stand for."""
