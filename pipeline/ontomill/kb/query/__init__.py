"""Asking a knowledge base: search, and what it holds on one document or entity."""
