"""Mends a wrapper after its site was redesigned."""
