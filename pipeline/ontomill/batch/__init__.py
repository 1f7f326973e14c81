"""Runs the stages over many pages."""
