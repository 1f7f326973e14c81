"""Fields, facts and events as RDF, with their evidence."""
