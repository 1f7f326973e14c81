"""Terms in N-Triples syntax, as the store hands them over, and days as numbers."""

import json
import re
from calendar import monthrange
from datetime import date
from functools import lru_cache
from hashlib import blake2b

from ontomill.model.vocabulary import PREFIXES, XSD

Term = str
Triple = tuple[Term, Term, Term]
Day = int  # an ordinal

UNDATED: Day = 0
LAST_DAY: Day = date.max.toordinal()
_DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?(?!\d)")
_DATE_TYPES = {len("YYYY"): "gYear", len("YYYY-MM"): "gYearMonth", len("YYYY-MM-DD"): "date"}


def named(prefixed_name: str) -> Term:
    prefix, _, name = prefixed_name.partition(":")
    return f"<{PREFIXES[prefix]}{name}>"


TYPE, LABEL, ALIAS = named("rdf:type"), named("rdfs:label"), named("skos:altLabel")
WORKS_FOR, HOLDS_OFFICE = named("om:worksFor"), named("om:holdsOfficeIn")
MERGED_INTO, SPLIT_FROM = named("om:mergedInto"), named("om:splitFrom")


def text_of(term: Term) -> str:
    """An IRI without its brackets, or a literal's text."""
    if term[0] != '"':
        return term.removeprefix("<").removesuffix(">")
    quoted = term[: term.rindex('"') + 1]
    return str(json.loads(quoted, strict=False)) if "\\" in quoted else quoted[1:-1]


def literal(text: str) -> Term:
    """For text without control characters."""
    return json.dumps(text, ensure_ascii=False)


def date_literal(iso_date: str) -> Term:
    return f'"{iso_date}"^^<{XSD}{_DATE_TYPES[len(iso_date)]}>'


def number_for(*parts: object) -> int:
    """An integer that follows from `parts` alone, and that SQLite can hold."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest()) >> 1


def variant_of(iri: Term, *parts: object) -> Term:
    """The IRI of one of several things that pages call by the same IRI."""
    return f"{iri[:-1]}~{number_for(*parts):016x}>"


def date_in(text: str) -> str:
    """The year, month or day with which the text starts; empty if it is none of the calendar's."""
    found = _DATE.match(text)
    return found[0] if found and days_of(found[0])[0] else ""


@lru_cache(maxsize=1 << 14)
def days_of(iso_date: str) -> tuple[Day, Day]:
    """The first and last day of a year, month or day."""
    try:
        year, *rest = map(int, iso_date.split("-"))
        first_month, last_month = (rest[0], rest[0]) if rest else (1, 12)
        first, last = (rest[1], rest[1]) if rest[1:] else (1, monthrange(year, last_month)[1])
        return date(year, first_month, first).toordinal(), date(year, last_month, last).toordinal()
    except ValueError:
        return UNDATED, UNDATED


def written(day: Day | None) -> str:
    return date.fromordinal(day).isoformat() if day else ""
