"""From labelled pages to a wrapper, by any method."""
