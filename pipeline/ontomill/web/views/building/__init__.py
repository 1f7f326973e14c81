"""The views for those who build the knowledge base: queries, labels, rules and runs."""
