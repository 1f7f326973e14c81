"""Makes valid RDF terms out of any text."""

import re
from functools import lru_cache
from hashlib import sha256

import pyoxigraph as ox

from ontomill.model.vocabulary import XSD

# What XML 1.0 cannot hold, and so no RDF/XML export could. Each becomes one space, which keeps offsets true.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DATE_TYPES = {len("YYYY"): "gYear", len("YYYY-MM"): "gYearMonth", len("YYYY-MM-DD"): "date"}


@lru_cache(maxsize=4096)
def node(iri: str) -> ox.NamedNode:
    return ox.NamedNode(iri)


def text_literal(text: str) -> ox.Literal:
    return ox.Literal(_UNWRITABLE.sub(" ", text))


def date_literal(iso_date: str) -> ox.Literal:
    """Typed by its precision: a bare day is no midnight."""
    return ox.Literal(iso_date, datatype=node(XSD + _DATE_TYPES.get(len(iso_date), "dateTime")))


def digest(*parts: object) -> str:
    """A short name that follows from `parts` alone."""
    return sha256(repr(parts).encode()).hexdigest()[:20]
