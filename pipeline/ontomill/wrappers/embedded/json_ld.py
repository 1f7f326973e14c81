"""JSON-LD, read as search engines read it: as schema.org, with no context fetched."""

import math
from collections.abc import Iterator
from typing import Any

from lxml.html import HtmlElement

from ontomill.wrappers.embedded.things import MAX_DEPTH, Declared, Thing, property_name, typed
from ontomill.wrappers.page.json_text import WITH_NUMBERS, listed, plain_text, read_json

SYNTAX = "JSON-LD"


def json_ld_items(root: HtmlElement, problems: list[str]) -> Iterator[Declared]:
    for script in root.iter("script"):
        if "ld+json" in script.get("type", "").lower() and (text := (script.text or "").strip()):
            if (data := read_json(text, WITH_NUMBERS)) is None:
                problems.append("a JSON-LD script is broken beyond mending, and was left out")
            yield from (Declared(thing, SYNTAX) for thing in _nodes(_value(data, 0)))


def _nodes(data: Any) -> Iterator[Thing]:
    for node in listed(data):
        if isinstance(node, dict):
            graph = node.pop("@graph", None)
            if "@type" in node or ("@id" in node and len(node) > 1):
                yield node
            yield from _nodes(graph)


def _value(data: Any, depth: int) -> Any:
    """None for what is empty or too deep."""
    if isinstance(data, str):
        return plain_text(data) or None
    if isinstance(data, float) and not math.isfinite(data):
        return None
    if not isinstance(data, list | dict):
        return data
    if depth > 2 * MAX_DEPTH:
        return None
    if isinstance(data, list):
        return [value for entry in data for value in listed(_value(entry, depth + 1))] or None
    for keyword in ("@value", "@list", "@set"):
        if keyword in data:
            return _value(data[keyword], depth + 1)
    type_key = "@type" if "@type" in data else "type"  # schema.org's context has `type` as an alias
    thing = typed([name for name in listed(data.get(type_key)) if isinstance(name, str)])
    for name, entry in data.items():
        if name not in (type_key, "@context") and (value := _value(entry, depth + 1)) is not None:
            thing.setdefault(property_name(plain_text(name)), value)
    return {name: value for name, value in thing.items() if name != "@id" or isinstance(value, str)} or None
