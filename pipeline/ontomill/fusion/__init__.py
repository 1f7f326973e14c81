"""What all pages tell together: which names are one entity, which reports are one event, and what still holds."""
