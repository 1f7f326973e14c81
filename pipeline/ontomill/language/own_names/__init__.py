"""Names of the user's own classes that no gazetteer lists: by patterns, by context, by a learned model."""
