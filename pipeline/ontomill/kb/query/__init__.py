"""Asking a knowledge base: SPARQL, search, and what it holds on one document or entity."""
