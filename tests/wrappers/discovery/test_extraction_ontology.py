import pytest

from ontomill.formats.html import parse_html
from ontomill.formats.rdf.files import read_ontologies
from ontomill.model.errors import InputError, PageError
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM, RDFS, local_name
from ontomill.wrappers.discovery import descriptions
from ontomill.wrappers.discovery.ontology import records_by_ontology

SHOP = "https://shop.example/terms#"
BIKES = [
    ("Heron 3", "2019", "steel", "1200 km"),
    ("Swift", "2021", "Carbon", "300 km"),
    ("Mule", "n/a", "steel", "90 km"),
]
ITEM = "<li><span class=a>{1}</span><h3>{0}</h3><span class=b>{2}</span><span class=c>{3}</span></li>"
LIST = "<ul>" + "".join(ITEM.format(*bike) for bike in BIKES * 2) + "</ul>"
LIST = LIST.replace("<h3>", "<h3>Used ", 3)


@pytest.fixture
def extract(tmp_path):
    def run(statements, html=LIST):
        path = tmp_path / "shop.ttl"
        head = f"@prefix : <{SHOP}> . @prefix om: <{OM}> . @prefix rdfs: <{RDFS}> . :Bike rdfs:subClassOf :Product .\n"
        path.write_text(head + statements)
        return records_by_ontology(parse_html(html), Schema(read_ontologies([path], {}), {}), SHOP + "Bike")

    return run


def named(record):
    return {local_name(iri): text for iri, text in record.items()}


def test_columns_go_to_the_properties_that_they_fit(extract):
    found = extract(r"""
        :year rdfs:domain :Product ; om:pattern "(19|20)\\d\\d|n/a" ; om:minLength 3 .
        :frame rdfs:domain :Bike ; om:enumeration "steel", "carbon" .
        :ridden rdfs:domain :Bike ; om:pattern "\\d+" ; om:keyword "km" .
        :hull rdfs:domain :Boat ; om:enumeration "steel", "carbon" .""")
    assert named(found.records[1]) == {"label": "Used Swift", "year": "2021", "frame": "Carbon", "ridden": "300"}
    assert (len(found.records), found.warnings) == (6, ())


def test_a_value_that_does_not_fit_is_left_out(extract):
    found = extract(':year rdfs:domain :Bike ; om:pattern "[0-9]{4}" .', LIST.replace("n/a", "2020", 1))
    assert named(found.records[-1]) == {"label": "Mule"}


def test_a_tie_is_reported_and_a_keyword_settles_it(extract):
    table = "<table><tr><th>Bike<th>Built<th>Serviced" + "".join(
        f"<tr><td>{name}<td>2019<td>2024" for name, *_ in BIKES
    )
    year = ':year rdfs:domain :Bike ; om:pattern "[0-9]{4}"'
    tied = extract(f"{year} .", table)
    assert tied.records == ()
    assert "'built' and 'serviced' equally" in tied.warnings[-1].message
    settled = extract(f'{year} ; om:keyword "built" . :serviced rdfs:domain :Bike ; om:pattern "[0-9]{{4}}" .', table)
    assert named(settled.records[0]) == {"label": "Heron 3", "year": "2019", "serviced": "2024"}


def test_lengths_tell_a_description_from_a_name(extract):
    html = "<ul>" + "".join(
        f"<li><h3>{name}</h3><p>A well-kept bicycle, with {km} on it.</p>" for name, _, _, km in BIKES
    )
    found = extract(":about rdfs:domain :Bike ; om:minLength 20 ; om:maxLength 200 .", html)
    assert named(found.records[2]) == {"label": "Mule", "about": "A well-kept bicycle, with 90 km on it."}


def test_the_list_that_fits_wins_over_a_longer_one(extract):
    news = "".join(f"<div><h4>Story {n}</h4><p>{f'Words of story {n}. ' * 9}</p><i>Read</i></div>" for n in range(9))
    found = extract(':frame rdfs:domain :Bike ; om:enumeration "steel", "carbon" .', f"<main>{news}</main>{LIST}")
    assert named(found.records[0]) == {"label": "Used Heron 3", "frame": "steel"}


def test_a_page_with_no_such_list(extract):
    found = extract(':frame rdfs:domain :Bike ; om:enumeration "wood" .')
    assert found.records == ()
    assert "no list on the page fits" in found.warnings[0].message


@pytest.mark.parametrize(
    ("annotation", "message"), [('om:pattern "("', "regular expression"), ('om:minLength "a"', "whole")]
)
def test_a_wrong_annotation(extract, annotation, message):
    with pytest.raises(InputError, match=message):
        extract(f":year rdfs:domain :Bike ; {annotation} .")


def test_a_pattern_that_would_never_end(extract, monkeypatch):
    monkeypatch.setattr(descriptions, "MAX_PATTERN_SECONDS", 0.01)
    with pytest.raises(PageError, match="pattern too slow"):
        extract(':year rdfs:domain :Bike ; om:pattern "(a|aa)+" .', LIST.replace("steel", "a" * 90 + "!"))
