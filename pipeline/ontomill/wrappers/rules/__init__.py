"""The rules that a wrapper is made of."""
