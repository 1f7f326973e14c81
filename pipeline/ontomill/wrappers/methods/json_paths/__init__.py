"""The part of `auto` that learns paths into the JSON that a page carries."""
