"""Notices when a page or a value is unlike those that a wrapper was learned from."""
