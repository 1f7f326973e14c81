"""Works out which of its places each labelled value is meant at, with no rule and no method."""
