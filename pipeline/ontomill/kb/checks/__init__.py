"""Contradictions, conflicts, and axioms that the reasoner follows only in part."""
