from decimal import Decimal

import pyoxigraph as ox
import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from ontomill.mapping.documents import document_iri
from ontomill.mapping.literals import Conventions, read_amount, read_literal
from ontomill.model.records import Page
from ontomill.model.vocabulary import XSD

BASE = "https://kb.example/"


@pytest.mark.parametrize(
    ("text", "datatype", "locale", "expected"),
    [
        ("$9,970", "decimal", None, "9970"),
        ("MSRP: $9,970.50", "decimal", None, "9970.5"),
        ("1.234,5 kg", "decimal", None, "1234.5"),
        ("1.234", "integer", "de_DE", "1234"),
        ("1.234", "decimal", "en_GB", "1.234"),
        ("0.125", "double", None, "0.125"),
        ("-£2m", "integer", None, "-2000000"),
        ("5m", "integer", None, "5"),
        ("Staff - 40", "integer", None, "40"),
        ("03/04/2026", "date", "en_GB", "2026-04-03"),
        ("03/04/2026", "date", "en_US", "2026-03-04"),
        ("5. März 2026", "date", "de_DE", "2026-03-05"),
        ("May 25, 2010", "gYear", None, "2010"),
        ("25 May 2010 14:30 +0200", "dateTime", None, "2010-05-25T14:30:00+02:00"),
        ("Yes", "boolean", None, "true"),
        ("../b", "anyURI", None, "https://a.example/b"),
    ],
)
def test_the_range_decides_how_a_value_is_read(text, datatype, locale, expected):
    literal = read_literal(text, [XSD + datatype], Conventions(locale, url="https://a.example/x/y"))
    assert (literal.value, literal.datatype.value) == (expected, XSD + datatype)


@pytest.mark.parametrize(
    ("text", "datatype", "cause"),
    [
        ("1.234", "decimal", "Set the site's locale"),
        ("03/04/2026", "date", "could be 2026-03-04 or 2026-04-03"),
        ("$10 - $20", "decimal", "exactly one number"),
        ("1.2.3", "decimal", "not a number"),
        ("2.5", "integer", "not a whole number"),
        ("-1", "nonNegativeInteger", "not a whole number in the property's range"),
        ("May 2010", "date", "less precise"),
        ("5 May 2010", "dateTime", "less precise"),
        ("5 May", "date", "not a date with a year"),
        ("yesterday", "date", "not a date"),
    ],
)
def test_an_unclear_value_is_not_guessed(text, datatype, cause):
    with pytest.raises(ValueError, match=cause):
        read_literal(text, [XSD + datatype], Conventions())


@pytest.mark.parametrize(
    ("text", "locale", "unit"),
    [("$5", None, "USD"), ("$5", "en_CA", "CAD"), ("5 €", None, "EUR"), ("5 doors", None, "doors")],
)
def test_an_amount_keeps_its_unit(text, locale, unit):
    assert read_amount(text, Conventions(locale)).unit == unit


@given(st.integers(-(10**13), 10**13), st.sampled_from(["en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "cs_CZ"]))
def test_a_number_is_read_as_its_locale_writes_it(thousandths, locale):
    number = Decimal(thousandths).scaleb(-3)
    assert read_amount(format_decimal(number, locale=locale), Conventions(locale)).number == number


@pytest.mark.parametrize(
    ("url", "canonical", "expected"),
    [
        ("https://m.a.example/x?utm_source=y", "https://www.a.example/story", "https://www.a.example/story"),
        ("https://a.example/x?id=1&utm_source=y", "https://b.example/story", "https://a.example/x?id=1"),
        ("https://one.blogs.example/x", "https://two.blogs.example/x", "https://one.blogs.example/x"),
        ("https://A.example:443/x y", "https://a.example/", "https://a.example/x%20y"),
        (None, "https://a.example/story", BASE + "document/7"),
    ],
)
def test_a_canonical_url_counts_only_on_its_own_site(url, canonical, expected):
    assert document_iri(Page("x", id=7, url=url), canonical, BASE) == expected


@given(st.sampled_from(["", "https://", "http://a.example/", "http://[", "http://a.example:"]), st.text())
def test_any_address_gives_a_valid_iri(start, rest):
    iri = document_iri(Page("x", url=start + rest), None, BASE)
    assert ox.NamedNode(iri).value.startswith("http")
