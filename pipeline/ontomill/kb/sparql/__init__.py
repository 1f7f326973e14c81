"""Users' SPARQL queries: guarding, running and explaining them, and writing their results."""
