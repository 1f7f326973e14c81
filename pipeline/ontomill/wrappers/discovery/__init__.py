"""Finds records and fields with no examples."""
