"""Pages' graphs, kept compressed outside pyoxigraph, whose six indexes would be most of the disk."""
