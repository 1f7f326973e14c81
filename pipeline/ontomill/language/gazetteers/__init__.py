"""Known entities: their sources, and the compiled index in which names are looked up."""
