from decimal import Decimal

import pyoxigraph as ox
import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from ontomill.mapping.amounts import Conventions, read_amount
from ontomill.mapping.documents import document_iri
from ontomill.mapping.literals import read_literal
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
        ("5 m", "integer", None, "5"),
        ("5mm", "integer", None, "5"),
        ("45km", "integer", None, "45"),
        ("45k miles", "integer", None, "45000"),
        ("12K", "integer", None, "12000"),
        ("2.5M", "integer", None, "2500000"),
        ("2 mln", "integer", None, "2000000"),
        ("Rs 3 lakh", "integer", None, "300000"),
        ("45 k€", "integer", None, "45000"),
        ("USD 1.2B", "integer", None, "1200000000"),
        ("2 hundred thousand", "integer", None, "200000"),
        ("2 Billionen", "integer", "de_DE", "2000000000000"),
        ("1,5 Mio. €", "integer", "de_DE", "1500000"),
        ("3 mil millones", "integer", "es_ES", "3000000000"),
        ("120万円", "integer", None, "1200000"),
        ("1.2E+06", "integer", None, "1200000"),
        ("1½ cups", "decimal", None, "1.5"),
        ("–5 °C", "integer", None, "-5"),
        ("50,- €", "integer", "de_DE", "50"),
        ("Max: 50", "integer", None, "50"),
        ("(12 reviews)", "integer", None, "12"),
        ("CHF 1200", "integer", None, "1200"),
        ("5 T-shirts", "integer", None, "5"),
        ("5-Mar-2026", "date", None, "2026-03-05"),
        ("5 March 2026 - 14:30 CET", "date", None, "2026-03-05"),
        ("www.b.example/c", "anyURI", None, "http://www.b.example/c"),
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
        *((text, "integer", "bound") for text in ("<50", "≥ 50", "50+", "up to £50", "ca. 50", "50 or more", "100s")),
        *((text, "integer", "scale") for text in ("5m", "2B", "2700K", "2 mil", "2 dozen", "2 m users")),
        *((text, "integer", "code") for text in ("02134", "D-10115", "Austin, TX 78701", "N1")),
        *((text, "date", "period") for text in ("Q3 2020", "2020-Q3", "H1 2020", "2020-W05", "by 5 May 2020")),
        *((text, "date", "period") for text in ("5-7 May 2020", "May 5-7, 2020", "5 May 2020?", "<5 May 2020")),
        ("(1200)", "integer", "may be negative"),
        ("$(1,200)", "integer", "may be negative"),
        ("500 TEUR", "integer", "thousands or millions"),
        ("£299 per month", "integer", "is a rate"),
        ("50p", "decimal", "hundredths"),
        ("/cars/7", "anyURI", "relative link"),
        ("Visit site", "anyURI", "not its address"),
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
    [
        ("$5", None, "USD"),
        ("$5", "en_CA", "CAD"),
        ("5 €", None, "EUR"),
        ("5 doors", None, "doors"),
        ("5m", None, "m"),
        ("£9/month", None, "GBP /month"),
        ("5 euros", None, "EUR"),
    ],
)
def test_an_amount_keeps_its_unit(text, locale, unit):
    assert read_amount(text, Conventions(locale)).unit == unit


@pytest.mark.parametrize("text", ["1 Season", "20%", "3 in stock"])
def test_a_count_is_no_price(text):
    with pytest.raises(ValueError, match="not a sum of money"):
        read_amount(text, Conventions(), is_money=True)


@given(st.text("0123456789.,-+e kM½$€()万 ", max_size=12), st.sampled_from([None, "de", "xx"]), st.booleans())
def test_any_cell_gives_a_number_or_a_cause(text, language, is_money):
    try:
        assert read_amount(text, Conventions(language=language), is_money).number.is_finite()
    except ValueError as error:
        assert str(error).endswith(".")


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
