"""The built-in wrapper for news articles on any site."""

FIELD_NAMES = ("title", "authors", "published", "body", "language")
