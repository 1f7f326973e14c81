"""RDF and OWL files in every syntax that users save them in, with their imports."""
