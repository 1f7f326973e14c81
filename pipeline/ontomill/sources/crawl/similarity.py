"""The similarity spider's test: is a page built like the examples?"""

import re
from collections.abc import Iterable
from itertools import islice

from lxml.html import HtmlElement

MIN_SIMILARITY = 0.75
_PATH_LENGTH = 3
_FURNITURE = {"script", "style", "svg", "noscript", "nav", "header", "footer", "aside"}
_INLINE = {"a", "b", "br", "em", "i", "strong", "sub", "sup", "u"}  # These vary with the text, not the template.

Structure = frozenset[tuple[str, ...]]


class Likeness:
    def __init__(self, examples: Iterable[HtmlElement]) -> None:
        self._examples = [_structure(example) for example in examples]

    def holds(self, root: HtmlElement) -> bool:
        """Compares sets of short tag paths, so that the length of a text or a list does not matter."""
        own = _structure(root)
        return any(len(own & example) >= MIN_SIMILARITY * len(own | example) for example in self._examples)


def _structure(root: HtmlElement) -> Structure:
    """Without what every page of a site shares, which would make all of them alike."""
    paths, stack = set(), list(root.iterchildren("body"))
    while stack:
        element = stack.pop()
        if element.tag not in _INLINE:
            paths.add(tuple(map(_step, (element, *islice(element.iterancestors(), _PATH_LENGTH - 1)))))
        stack += (child for child in element if child.tag not in _FURNITURE)
    return frozenset(paths)


def _step(element: HtmlElement) -> str:
    first_class = next(iter(element.get("class", "").split()), "") if element.tag != "body" else ""
    return f"{element.tag!s}.{re.sub('[0-9]+', '', first_class)}"
