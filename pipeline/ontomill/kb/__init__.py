"""The store, its reasoner, and what can be asked of them."""
