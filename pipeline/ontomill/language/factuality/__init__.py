"""Whether a sentence states a thing as true, and as still holding."""
