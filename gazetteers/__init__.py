"""Word lists and known entities."""
