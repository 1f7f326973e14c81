"""Learns an event model from labelled texts: the shipped ones, and a user's own."""
