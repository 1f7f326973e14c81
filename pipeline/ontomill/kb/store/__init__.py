"""Named graphs on disk, and the default graph that holds what follows from them."""
