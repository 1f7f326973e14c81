"""Rules that read the JSON in a page's scripts and attributes by a JSONPath."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import jsonpath
from lxml.html import HtmlElement
from pydantic import AfterValidator, Field, model_validator

from ontomill.wrappers.page.document import TEXT, Document, Value, as_links
from ontomill.wrappers.page.json_index import scalar_text
from ontomill.wrappers.page.json_sources import JsonSource, JsonValue, Pointer, all_sources, sources_in
from ontomill.wrappers.page.subject import Subject
from ontomill.wrappers.page.xpaths import Expression, select
from ontomill.wrappers.rules.base import FieldRule, Part, Record, RecordRule
from ontomill.wrappers.rules.cuts import Cut
from ontomill.wrappers.rules.fields import Delimiter

_compiled = lru_cache(maxsize=4096)(jsonpath.compile)


def _valid(path: str) -> str:
    try:
        _compiled(path)
    except jsonpath.JSONPathError as error:
        raise ValueError(f"{path!r} is not a JSONPath ({error.message}). Check its brackets and quotes.") from None
    return path


JsonPath = Annotated[str, AfterValidator(_valid)]


def page_facts(document: Document) -> dict[str, str]:
    """What a path's filter can compare with as `_.heading` and so on, to tell the page's own item from others."""
    subject, url = Subject(document), document.declared_url or document.url or ""
    path = urlsplit(url).path if "[" not in url else ""
    slug = path.rstrip("/").rpartition("/")[2].removesuffix(".html")
    facts = {"heading": subject.heading, "title": subject.title, "url": url, "path": path, "slug": slug}
    return {name: text for name, text in facts.items() if text}


def follow(path: str, data: Any, document: Document) -> list[tuple[Pointer, Any]]:
    if not isinstance(data, dict | list):  # The library would parse a string as JSON.
        return [((), data)] if path == "$" else []
    if "_." in path and "page facts" not in document.parsed_json:
        document.parsed_json["page facts"] = page_facts(document)
    try:
        matches = _compiled(path).finditer(data, filter_context=document.parsed_json.get("page facts"))
        return [(match.parts[path.startswith("^") :], match.obj) for match in matches]
    except (jsonpath.JSONPathError, RecursionError, TypeError):  # The page's data is not of the expected shape.
        return []


class JsonPlace(Part):
    """Where the JSON stands. With neither setting, all the page's JSON is read."""

    xpath: Expression | None = None  # scripts, or attributes
    variable: str = ""  # the name that it is assigned to, or the function that it is passed to

    def sources(self, document: Document) -> Iterator[JsonSource]:
        if self.xpath is None and not self.variable:
            yield from all_sources(document)
            return
        for item in document.root.iter("script") if self.xpath is None else select(self.xpath, document.root):
            if isinstance(item, HtmlElement):
                yield from sources_in(document, item, TEXT, self.variable)
            elif getattr(item, "is_attribute", False):
                yield from sources_in(document, item.getparent(), f"@{item.attrname}", self.variable)

    def where(self) -> str:
        return " of ".join(filter(None, (self.variable, self.xpath))) or "any JSON"


class JsonReading(Part):
    path: JsonPath
    left: Delimiter = ""
    right: Delimiter = ""
    from_end: bool = False
    split: Delimiter = ""
    absolute: bool = False

    def read(self, document: Document, source: JsonSource, data: Any, above: Pointer = ()) -> list[Value]:
        values: list[Value] = [
            JsonValue(text, source.node, source.part, (*above, *pointer), text)
            for pointer, found in follow(self.path, data, document)
            for entry in (found if isinstance(found, list) else [found])
            if (text := scalar_text(entry))
        ]
        return as_links(document, Cut(self.left, self.right, self.from_end, self.split).apply(values), self.absolute)

    def summary(self) -> str:
        cuts = {"after": self.left, "before": self.right, "split at": self.split}
        words = [f"{word} {delimiter!r}" for word, delimiter in cuts.items() if delimiter]
        return ", ".join([self.path, *words, *["as a full URL"] * self.absolute])


class JsonField(FieldRule, JsonReading, JsonPlace):
    type: Literal["json"] = "json"

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        return [value for source in self.sources(document) for value in self.read(document, source, source.data)]

    def describe(self) -> str:
        return f"{self.summary()} in {self.where()}"


class JsonRecords(RecordRule, JsonPlace):
    """One record for each value that `each` selects. A column's path starts at that value."""

    type: Literal["json"] = "json"
    each: JsonPath
    columns: Mapping[str, JsonReading] = Field(min_length=1)
    repeated: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _names_are_columns(self) -> Self:
        return self.check_are_columns(*self.repeated)

    def find(self, document: Document) -> list[Record]:
        records = (
            {
                name: values if name in self.repeated else values[:1]
                for name, column in self.columns.items()
                if (values := column.read(document, source, data, pointer))
            }
            for source in self.sources(document)
            for pointer, data in follow(self.each, source.data, document)
        )
        return [record for record in records if record]

    def describe(self) -> str:
        columns = (f"{name}: {column.summary()}" for name, column in self.columns.items())
        return "\n".join([f"each {self.each} in {self.where()}", *columns])
