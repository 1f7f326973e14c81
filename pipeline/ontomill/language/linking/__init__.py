"""From names to entities and their IRIs."""
