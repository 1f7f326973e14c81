"""Which mentions of one document stand for the same thing."""
