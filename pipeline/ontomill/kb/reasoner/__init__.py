"""OWL 2 RL: rules compiled from the ontology, applied forwards to infer and backwards to explain."""
