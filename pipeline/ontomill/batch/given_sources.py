"""What a program may hand to `run`: paths and URLs, and pages as dicts."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from os import PathLike
from typing import Any

Source = str | PathLike[str] | Mapping[str, Any]


def names_and_pages(sources: Source | Iterable[Source]) -> tuple[list[str], Iterable[Any] | None]:
    """The paths and URLs, and the pages if there are any. A stream of pages stays a stream."""
    listed: Iterable[Any] = [sources] if isinstance(sources, str | PathLike | Mapping) else sources
    if hasattr(listed, "columns") and hasattr(listed, "to_dict"):  # a data frame, which would give its columns' names
        return [], listed.to_dict("records")
    if not isinstance(listed, Collection):
        stream = iter(listed)
        first = next(stream, None)
        if isinstance(first, Mapping):
            return [], chain([first], stream)
        listed = [] if first is None else [first, *stream]
    pages = [source for source in listed if isinstance(source, Mapping)]
    return [str(source) for source in listed if not isinstance(source, Mapping)], pages or None
