"""Decides what kind of thing a name stands for."""
