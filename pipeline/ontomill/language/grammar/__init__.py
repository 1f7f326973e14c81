"""A sentence as a graph of words and mentions, the same whatever parser read it."""
