"""What only many documents show: networks, coverage, near-copies and counts."""
