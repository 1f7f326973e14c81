"""Scores the linguistic stage against labelled text."""
