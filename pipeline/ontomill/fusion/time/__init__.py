"""Posts, and which facts have ended."""
