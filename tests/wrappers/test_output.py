import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html

from ontomill.model.records import Extraction, FieldWarning, Page
from ontomill.wrappers.output import as_csv, as_html, as_xml

PAGE = Page("", id="a", url="https://shop.example/a")
MARKUP = """</dd><script>alert(1)</script><a href="x" onclick='y'>&amp;]]>"""


def csv_rows(extraction, fields, columns=()):
    text = "".join(as_csv([(PAGE, extraction)], fields, columns))
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def everywhere(text):
    extraction = Extraction({text: (text,), "title": (text,)}, ({text: text},), (FieldWarning(text, text),))
    return [(Page("", id=text, url=text), extraction)]


def test_csv_has_a_row_for_each_record_with_the_page_s_fields():
    records = ({"id": "7", "tag": 'a "b", c'}, {"id": "8"})
    extraction = Extraction({"tag": ("red", "blue")}, records, (FieldWarning("tag", "is odd"),))
    assert csv_rows(extraction, ["tag"], ["id", "tag"]) == [
        ["page id", "url", "tag", "id", "record tag", "warnings"],
        ["a", PAGE.url, "red; blue", "7", 'a "b", c', "tag: is odd"],
        ["a", PAGE.url, "red; blue", "8", "", "tag: is odd"],
    ]


@pytest.mark.parametrize("text", ["=1+1", "+44 113", "-2+3", "@SUM(A1)", " =1", "\t1", "＝1"])
def test_a_formula_stays_text_in_a_spreadsheet(text):
    header, row = csv_rows(Extraction({text: (text,)}), [text])
    assert header[2] == row[2] == f"'{text}"


def test_a_negative_number_stays_a_number():
    assert csv_rows(Extraction({"x": ("-2.5",)}), ["x"])[1][2] == "-2.5"


def test_markup_stays_text_in_xml():
    [page] = etree.fromstring("".join(as_xml(everywhere(MARKUP))).encode())
    assert [node.tag for node in page.iter()] == ["page", "field", "field", "record", "field", "warning"]
    assert {page.get("id"), page[0].get("name"), *(text for text in page.itertext() if text.strip())} == {MARKUP}


@given(st.text(st.characters()))
def test_any_text_makes_well_formed_xml(text):
    assert len(etree.fromstring("".join(as_xml(everywhere(text))).encode()).findall(".//field")) == 3


def test_markup_stays_text_in_html():
    root = html.document_fromstring("".join(as_html(everywhere(MARKUP))))
    assert not root.xpath("//script | //a")
    assert {node.text for node in root.xpath("//h1 | //dt | //dd")} == {MARKUP}


def test_only_web_addresses_become_links():
    links = ('https://shop.example/"onclick="x', "javascript:alert(1)")
    root = html.document_fromstring("".join(as_html([(PAGE, Extraction({"link": links}))])))
    assert [dict(link.attrib) for link in root.iter("a")] == [{"href": links[0]}]
