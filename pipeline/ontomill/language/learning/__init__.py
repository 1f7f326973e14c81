"""Learns rules from labelled sentences or seed facts."""
