"""Chooses a result format by the Accept header (RFC 9110, 12.5.1)."""

from collections.abc import Iterable, Iterator

_ALIASES = {  # what clients ask for, besides the registered types
    "application/json": ("application/sparql-results+json", "application/ld+json"),
    "application/xml": ("application/sparql-results+xml", "application/rdf+xml"),
    "text/xml": ("application/sparql-results+xml", "application/rdf+xml"),
    "application/x-turtle": ("text/turtle",),
    "application/turtle": ("text/turtle",),
    "text/n3": ("text/turtle",),
    "text/plain": ("application/n-triples",),
}
_ANY, _SAME_TYPE, _ALIAS, _EXACT = range(1, 5)


def negotiate(accept: str, offered: Iterable[str]) -> str | None:
    """The most wanted of the offered media types; among equals the one named most exactly, then the first."""
    ranges = list(_media_ranges(accept.strip() or "*/*"))
    ratings = {media_type: _rating(media_type, ranges) for media_type in offered}
    best = max(ratings, key=ratings.__getitem__)
    return best if ratings[best][0] > 0 else None


def _media_ranges(accept: str) -> Iterator[tuple[str, float]]:
    for part in accept.lower().split(","):
        name, *parameters = (piece.strip() for piece in part.split(";"))
        weights = [parameter.partition("=")[2] for parameter in parameters if parameter.startswith("q=")]
        try:
            yield name, float(weights[0]) if weights else 1
        except ValueError:
            yield name, 1


def _rating(media_type: str, ranges: list[tuple[str, float]]) -> tuple[float, int]:
    """The weight of the most exact range that covers the type, and how exact that is."""
    covering = [(exactness, weight) for name, weight in ranges if (exactness := _exactness(name, media_type))]
    exactness, weight = max(covering, default=(0, 0))
    return weight, exactness


def _exactness(media_range: str, media_type: str) -> int:
    if media_type in _ALIASES.get(media_range, ()):
        return _ALIAS
    return {media_type: _EXACT, media_type.partition("/")[0] + "/*": _SAME_TYPE, "*/*": _ANY}.get(media_range, 0)
