"""Which names are one entity, and which one name is several."""
