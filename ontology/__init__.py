"""The core ontology and its rules."""
