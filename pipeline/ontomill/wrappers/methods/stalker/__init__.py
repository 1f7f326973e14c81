"""STALKER wrappers (Muslea, Minton and Knoblock)."""
