"""Learns a site's wrapper from clicks on its saved pages."""
