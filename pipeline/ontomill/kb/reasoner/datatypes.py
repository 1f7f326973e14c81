"""The value spaces of OWL 2 RL's datatypes, and of the calendar types that news needs.

Nothing is claimed about a literal of any other datatype.
"""

import base64
import re
from collections.abc import Callable, Hashable
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

import pyoxigraph as ox

from ontomill.kb.store.terms import Term, is_literal, named, to_node

_CACHED_VALUES = 10_000
_ANY_LITERAL = named("rdfs:Literal")
_ZONE = r"(Z|[+-]\d\d:\d\d)?"
_YEAR = r"-?\d{4,}"
_MONTH = rf"{_YEAR}-(0[1-9]|1[0-2])"
_DECIMAL = r"[+-]?(\d+(\.\d*)?|\.\d+)"
_LANGUAGE = r"[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*"
_GREGORIAN_CYCLE, _CYCLE_START = 400, 2000


class Value(NamedTuple):
    space: str  # values in different spaces always differ
    content: Any


def _checked(pattern: str, space: str, read: Callable[[str], Hashable] = str) -> Callable[[str], Value]:
    def parse(text: str) -> Value:
        if not re.fullmatch(pattern, text, re.ASCII | re.DOTALL):
            raise ValueError(text)
        return Value(space, read(text))

    return parse


def _moment(text: str) -> Hashable:
    """The calendar repeats, so a year that Python cannot hold is read as one that it can, and a count of cycles."""
    year, rest = re.split(r"(?<=\d)-", text, maxsplit=1)
    cycles, within = divmod(int(year), _GREGORIAN_CYCLE)
    moment = datetime.fromisoformat(f"{_CYCLE_START + within}-{rest.replace('T24:00:00', 'T00:00:00')}")
    return cycles, moment + timedelta(days="T24:" in text), moment.tzinfo is not None


def _day(text: str) -> str:
    _moment(re.sub(f"{_ZONE}$", "", text))
    return text


def _plain_literal(text: str) -> Value:
    words, at, language = text.rpartition("@")
    if not at or (language and not re.fullmatch(_LANGUAGE, language)):
        raise ValueError(text)
    return Value("tagged", (words, language.lower())) if language else Value("string", words)


def _xml(text: str) -> Value:
    from lxml import etree

    try:
        root = etree.fromstring(f"<root>{text}</root>")
    except etree.XMLSyntaxError:
        raise ValueError(text) from None
    return Value("xml", etree.tostring(root, method="c14n"))


_INTEGER_BOUNDS: dict[str, tuple[float, float]] = {
    "integer": (-inf, inf),
    "nonNegativeInteger": (0, inf),
    "positiveInteger": (1, inf),
    "nonPositiveInteger": (-inf, 0),
    "negativeInteger": (-inf, -1),
}
for _name, _bits in {"long": 64, "int": 32, "short": 16, "byte": 8}.items():
    _INTEGER_BOUNDS[_name] = -(2 ** (_bits - 1)), 2 ** (_bits - 1) - 1
    _INTEGER_BOUNDS[f"unsigned{_name.title()}"] = 0, 2**_bits - 1

_STRING_PATTERNS = {
    "string": r"(?s).*",
    "normalizedString": r"[^\t\n\r]*",
    "token": r"([^\t\n\r ]+( [^\t\n\r ]+)*)?",
    "language": _LANGUAGE,
    "NMTOKEN": r"[\w.:·-]+",
    "Name": r"(?!\d)[\w:][\w.:·-]*",
    "NCName": r"(?!\d)\w[\w.·-]*",
}


class _Datatype(NamedTuple):
    read: Callable[[str], Value]  # raises ValueError
    holds: Callable[[Value], bool]


def _whole_space(pattern: str, space: str, read: Callable[[str], Hashable] = str) -> _Datatype:
    return _Datatype(_checked(pattern, space, read), lambda value: value.space == space)


def _integers(low: float, high: float) -> _Datatype:
    def holds(value: Value) -> bool:
        space, number = value
        return space == "number" and number == number.to_integral_value() and low <= number <= high

    return _Datatype(_checked(r"[+-]?\d+", "number", Decimal), holds)


def _strings(pattern: str) -> _Datatype:
    return _Datatype(
        _checked(".*", "string"), lambda value: value.space == "string" and bool(re.fullmatch(pattern, value.content))
    )


_FLOATING = rf"{_DECIMAL}([eE][+-]?\d+)?|[+-]?INF|NaN"
_DATE_TIME = _whole_space(rf"{_MONTH}-\d\dT\d\d:\d\d:\d\d(\.\d+)?{_ZONE}", "moment", _moment)
_XSD_DATATYPES = {
    **{name: _integers(*bounds) for name, bounds in _INTEGER_BOUNDS.items()},
    **{name: _strings(pattern) for name, pattern in _STRING_PATTERNS.items()},
    "decimal": _whole_space(_DECIMAL, "number", Decimal),
    "float": _whole_space(_FLOATING, "float", lambda text: float(text).hex()),
    "double": _whole_space(_FLOATING, "double", lambda text: float(text).hex()),
    "boolean": _whole_space("true|false|1|0", "boolean", lambda text: text in ("true", "1")),
    "hexBinary": _whole_space("([0-9a-fA-F]{2})*", "hexBinary", bytes.fromhex),
    "base64Binary": _whole_space(r"[A-Za-z0-9+/=\s]*", "base64Binary", base64.b64decode),
    "anyURI": _whole_space(".*", "anyURI"),
    "dateTime": _DATE_TIME,
    "dateTimeStamp": _Datatype(_DATE_TIME.read, lambda value: value.space == "moment" and value.content[-1]),
    "date": _whole_space(rf"{_MONTH}-\d\d{_ZONE}", "date", _day),
    "gYearMonth": _whole_space(_MONTH + _ZONE, "gYearMonth"),
    "gYear": _whole_space(_YEAR + _ZONE, "gYear"),
}
DATATYPES = {
    **{named(f"xsd:{name}"): datatype for name, datatype in _XSD_DATATYPES.items()},
    named("rdf:PlainLiteral"): _Datatype(_plain_literal, lambda value: value.space in ("string", "tagged")),
    named("rdf:langString"): _Datatype(_plain_literal, lambda value: value.space == "tagged"),
    named("rdf:XMLLiteral"): _Datatype(_xml, lambda value: value.space == "xml"),
}


def is_datatype(term: Term) -> bool:
    return term in DATATYPES or term == _ANY_LITERAL


@lru_cache(_CACHED_VALUES)
def value_of(term: Term) -> Value | None:
    """None for what is no literal, is ill-formed, or has an unknown datatype."""
    literal = to_node(term) if is_literal(term) else None
    if not isinstance(literal, ox.Literal) or not (datatype := DATATYPES.get(str(literal.datatype))):
        return None
    try:
        value = datatype.read(f"{literal.value}@{literal.language}" if literal.language else literal.value)
    except ValueError:
        return None
    return value if datatype.holds(value) else None


def is_ill_formed(term: Term) -> bool:
    return is_literal(term) and term.rpartition('"^^')[2] in DATATYPES and value_of(term) is None


def is_within(term: Term, datatype: Term) -> bool:
    if datatype == _ANY_LITERAL:
        return is_literal(term)
    return datatype in DATATYPES and (value := value_of(term)) is not None and DATATYPES[datatype].holds(value)


def is_outside(term: Term, datatype: Term) -> bool:
    return datatype in DATATYPES and value_of(term) is not None and not is_within(term, datatype)


def differ(first: Term, second: Term) -> bool:
    return None not in (values := (value_of(first), value_of(second))) and values[0] != values[1]


def spellings(term: Term) -> set[Term]:
    """The stored terms with this term's value. The store keeps one spelling per datatype, and one kind of integer."""
    value = value_of(term)
    literal = to_node(term)
    if value is None or not isinstance(literal, ox.Literal):
        return {term}
    if value.space == "number":
        forms = [(literal.value, "xsd:integer"), (literal.value, "xsd:decimal")]
    elif value.space == "string":
        forms = [(value.content, f"xsd:{name}") for name in _STRING_PATTERNS]
    else:
        return {term}
    others = (str(ox.Literal(text, datatype=ox.NamedNode(named(kind)[1:-1]))) for text, kind in forms)
    return {term, *(other for other in others if value_of(other) == value)}
