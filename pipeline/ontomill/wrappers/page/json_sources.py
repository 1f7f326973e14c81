"""The JSON that a page carries: in scripts of their own, in a script's variables, and in attributes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any
from urllib.parse import unquote

from lxml.html import HtmlElement

from ontomill.wrappers.page.document import TEXT, Document, Value
from ontomill.wrappers.page.frameworks import NEXT_STREAM, next_rows, nuxt_state
from ontomill.wrappers.page.json_text import ALL_TEXT, listed, read_json

MAX_VARIABLES = 200  # of one script; one with more is a program, not data

Pointer = tuple[str | int, ...]

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
# What leads from a name to its data: `name = {…}`, `window["name"] = JSON.parse("…")` or `name("kind", {…})`.
_TO_DATA = rf"""(?:["']\])?\s*+(?:=\s*+(?=[\[{{"'\d]|JSON\.parse)|\(\s*+(?:(?:{_STRING}),\s*+){{0,2}}(?=[\[{{]))"""
_ANY_VARIABLE = re.compile(rf"(?<![\w$.])(?:window\.|self\.)?([A-Za-z_$][\w$.]*+){_TO_DATA}")
_PARSED = re.compile(rf"JSON\.parse\(\s*(decodeURIComponent\(\s*)?({_STRING})")
_SCALAR = re.compile(rf"({_STRING}|\d+(?:\.\d+)?)(?=[ \t]*(?:[;,\r\n]|$))")
_ESCAPE = re.compile(r"\\(?:x([0-9A-Fa-f]{2})|(.))|\"", re.DOTALL)
_LOOKS_LIKE_JSON = re.compile(r"\s*(?:<!--\s*)?(?:\{\s*[\"']|\[\s*[\[{\"\d])")


@dataclass(frozen=True, eq=False)
class JsonSource:
    node: HtmlElement
    part: str  # a script's text, or an attribute
    variable: str  # empty if all of that part is JSON
    data: Any


@dataclass(frozen=True, slots=True)
class JsonValue(Value):
    pointer: Pointer = ()
    whole: str = ""  # the string that the value is, or is cut from

    @property
    def context(self) -> str:
        return self.whole


def sources_in(document: Document, node: HtmlElement, part: str, variable: str) -> list[JsonSource]:
    """Each is parsed once for all of a wrapper's rules."""
    key = (node, part, variable)
    if key not in document.parsed_json:
        found = _read(document, node, part, variable)
        document.parsed_json[key] = [JsonSource(node, part, variable, data) for data in found if data is not None]
    sources: list[JsonSource] = document.parsed_json[key]
    return sources


def all_sources(document: Document) -> Iterator[JsonSource]:
    for node in document.root.iter("*"):
        for name, text in node.items():
            if text[:1] in "[{" and _LOOKS_LIKE_JSON.match(text):
                yield from sources_in(document, node, f"@{name}", "")
        if node.tag == "script" and node.text:
            whole = sources_in(document, node, TEXT, "")
            names = (match[1] for match in islice(_ANY_VARIABLE.finditer("" if whole else node.text), MAX_VARIABLES))
            yield from whole
            yield from (source for name in dict.fromkeys(names) for source in sources_in(document, node, TEXT, name))


def _read(document: Document, node: HtmlElement, part: str, variable: str) -> list[Any]:
    text = (node.text or "") if part == TEXT else node.get(part[1:], "")
    if variable == NEXT_STREAM:
        scripts = [script for script in document.root.iter("script") if NEXT_STREAM in (script.text or "")]
        pushed = (data for script in scripts for data in _assigned(script.text or "", variable))
        return next_rows(pushed) if scripts and scripts[0] is node else []
    if variable:
        return list(_assigned(text, variable)) if variable in text else []
    kind = node.get("type", "").lower() if part == TEXT else ""
    if "json" not in kind and not _LOOKS_LIKE_JSON.match(text):
        return []
    data = read_json(text)
    if "ld+json" in kind:  # One page has a node alone, and the next has it in a list or a graph.
        nodes = (each for each in listed(data) if isinstance(each, dict))
        return [inner for each in nodes for inner in (each, *listed(each.pop("@graph", None)))]
    if node.get("id") == "__NUXT_DATA__" and isinstance(data, list):
        return [nuxt_state(data)]
    return [data] if isinstance(data, dict | list) else []


def _assigned(script: str, variable: str) -> Iterator[Any]:
    for match in islice(re.finditer(re.escape(variable) + _TO_DATA, script), MAX_VARIABLES):
        if not re.match(r"[\w$]", script[max(match.start() - 1, 0) : match.start()]):
            with suppress(ValueError, RecursionError):
                yield _literal_at(script, match.end())


def _literal_at(script: str, start: int) -> Any:
    if parsed := _PARSED.match(script, start):
        text = _string(parsed[2])
        return ALL_TEXT.decode(unquote(text) if parsed[1] else text)
    if script[start] not in "[{":
        scalar = _SCALAR.match(script, start)
        value = scalar and (ALL_TEXT.decode(scalar[1]) if scalar[1][0].isdigit() else _string(scalar[1]))
        return read_json(value) if value and _LOOKS_LIKE_JSON.match(value) else value
    with suppress(ValueError):
        return ALL_TEXT.raw_decode(script, start)[0]
    from chompjs import parse_js_object

    return parse_js_object(script[start:], loader=lambda text: ALL_TEXT.decode(_with_json_escapes(text)))


def _string(literal: str) -> str:
    """The text of a string in JavaScript, which has more escapes than JSON."""
    text: str = ALL_TEXT.decode('"' + _ESCAPE.sub(_json_escape, literal[1:-1]) + '"')
    return text


def _with_json_escapes(text: str) -> str:
    return _ESCAPE.sub(lambda match: match[0] if match[0] == '"' else _json_escape(match), text)


def _json_escape(match: re.Match[str]) -> str:
    if match[1]:
        return f"\\u00{match[1]}"
    return '\\"' if match[0] == '"' else match[0] if match[2] in '"\\/bfnrtu' else match[2]
