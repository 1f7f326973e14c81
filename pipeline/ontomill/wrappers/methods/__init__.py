"""The ways to learn a rule: a package for each paper."""
