"""Entities, facts and events from text."""
