"""The XPaths that `auto` proposes for a value, each with its risk."""
