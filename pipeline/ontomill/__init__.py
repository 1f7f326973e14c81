"""Web pages in, a knowledge base with evidence out."""
