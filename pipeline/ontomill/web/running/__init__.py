"""Runs that are started in the workbench."""
