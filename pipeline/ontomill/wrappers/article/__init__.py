"""The built-in wrapper for news articles on any site."""
