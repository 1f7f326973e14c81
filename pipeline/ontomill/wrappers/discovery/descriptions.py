"""The extraction ontology: what a property's annotations say about its values."""

from dataclasses import dataclass

import regex

from ontomill.model.errors import InputError, PageError
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM
from ontomill.wrappers.page.document import match_key

MAX_PATTERN_SECONDS = 1

_ANNOTATIONS = ("enumeration", "pattern", "minLength", "maxLength", "keyword")


@dataclass(frozen=True, slots=True)
class Description:
    property: str
    enumeration: frozenset[str]
    patterns: tuple[regex.Pattern[str], ...]  # alternatives
    min_length: int
    max_length: int | None
    keywords: tuple[regex.Pattern[str], ...]

    def accepts(self, text: str) -> bool:
        if len(text) < self.min_length or (self.max_length is not None and len(text) > self.max_length):
            return False
        if self.enumeration and _folded(text) not in self.enumeration:
            return False
        try:
            return not self.patterns or any(p.fullmatch(text, timeout=MAX_PATTERN_SECONDS) for p in self.patterns)
        except TimeoutError:
            raise PageError("pattern too slow", f"simplify the om:pattern of {self.property}") from None

    def value_in(self, text: str) -> str | None:
        """The text if it is acceptable, as it is or without a keyword at one end: "Year 2019", "81,000 km"."""
        pieces = [text]
        for match in filter(None, (keyword.search(text) for keyword in self.keywords)):
            if bool(before := text[: match.start()].strip()) != bool(after := text[match.end() :].strip(" :")):
                pieces.append(before or after)
        return next(filter(self.accepts, pieces), None)

    def has_keyword(self, text: str) -> bool:
        return any(keyword.search(text) for keyword in self.keywords)


def describe_properties(schema: Schema, item_class: str) -> list[Description]:
    """The annotated properties whose domain fits the class. Raises `InputError` for an annotation that is wrong."""
    return [
        _description(schema, iri)
        for iri in sorted(schema.properties)
        if any(schema.values(iri, OM + annotation) for annotation in _ANNOTATIONS)
        and all(schema.is_a([item_class], domain) for domain in schema.domains(iri))
    ]


def _description(schema: Schema, iri: str) -> Description:
    keywords = sorted(schema.values(iri, OM + "keyword"))
    return Description(
        iri,
        frozenset(map(_folded, schema.values(iri, OM + "enumeration"))),
        tuple(_pattern(schema, iri, text) for text in sorted(schema.values(iri, OM + "pattern"))),
        max(_lengths(schema, iri, "minLength"), default=0),
        min(_lengths(schema, iri, "maxLength"), default=None),
        tuple(_keyword(word.strip()) for word in keywords if word.strip()),
    )


def _keyword(word: str) -> regex.Pattern[str]:
    """A whole word, except in scripts that have no letter case, many of which do not separate words."""
    edge = r"[\p{Ll}\p{Lu}]"
    start, end = (
        rf"(?{look}{edge})" if regex.match(edge, char) else "" for look, char in (("<!", word[0]), ("!", word[-1]))
    )
    return regex.compile(start + regex.escape(word) + end, regex.IGNORECASE)


def _pattern(schema: Schema, iri: str, text: str) -> regex.Pattern[str]:
    try:
        return regex.compile(text)
    except regex.error as error:
        raise InputError(
            f"the om:pattern of {schema.abbreviate(iri)}, '{text}', is not a regular expression ({error}). "
            "Correct it in the ontology; in Turtle, a backslash is written twice."
        ) from None


def _lengths(schema: Schema, iri: str, annotation: str) -> list[int]:
    texts = schema.values(iri, OM + annotation)
    for text in texts:
        if not text.strip().isdecimal():
            raise InputError(f"the om:{annotation} of {schema.abbreviate(iri)} is '{text}'. Write a whole number.")
    return [int(text) for text in texts]


def _folded(text: str) -> str:
    return match_key(text).casefold()
