"""Tree traversal patterns (Anton, 2005): what the labelled nodes share, minimised and written as XPath."""
