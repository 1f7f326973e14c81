"""The articles on which no errors are read. Samples and headline figures for news come from these alone."""

from hashlib import sha256


def is_held_back(page_id: str) -> bool:
    """Two in five, by the page's id."""
    return sha256(page_id.encode()).digest()[0] % 5 < 2
