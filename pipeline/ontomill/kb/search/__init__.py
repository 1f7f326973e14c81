"""The index of words and names, and the language of searches."""
