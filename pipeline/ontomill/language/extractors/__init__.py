"""Extractors propose facts and events, and one scorer decides."""
