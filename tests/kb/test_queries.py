import csv
import io

import pytest
from lxml import etree

from ontomill import InputError
from ontomill.kb.analysis.statistics import statistics
from ontomill.kb.sparql.results import write_results
from ontomill.kb.sparql.sparql import run_query
from ontomill.kb.store.prefixes import prefix_triples
from ontomill.kb.store.store import Store
from ontomill.model.vocabulary import OM, ONTOLOGY_GRAPH
from tests.kb.building import EX, NEWS, document, holds, news_store, turtle


def count(store, pattern, **options):
    return int(next(run_query(store, f"SELECT (COUNT(*) AS ?n) {{ {pattern} }}", **options))["n"].value)


def test_two_sources_make_one_triple(news):
    pattern = '?s rdfs:label "Maria Keller"'
    assert count(news, pattern) == count(news, pattern, stated=True) == 1
    assert count(news, pattern, default_graphs=list(NEWS)) == 1
    assert count(news, f"GRAPH ?g {{ {pattern} }}") == count(news, f"GRAPH ?g {{ {pattern} }}", stated=True) == 2
    assert count(news, f"GRAPH ?g {{ {pattern} }}", named_graphs=["https://news.example/move"]) == 1


def test_a_query_can_leave_out_what_is_inferred(news):
    assert (count(news, "?s om:basedIn ?o"), count(news, "?s om:basedIn ?o", stated=True)) == (3, 0)
    assert count(news, "?s a ev:Evidence") == count(news, "?s a ev:Evidence", stated=True) == 0


def test_a_users_own_document_class_does_not_clash():
    store = news_store({**NEWS, "urn:own": turtle(":Document a owl:Class . :deed a :Document .")})
    assert statistics(store).documents == 3 and not holds(store, ":deed a om:Document")


def test_statistics_leave_out_the_ontology():
    store = news_store({})
    assert (statistics(store).stated, statistics(store).inferred) == (0, 0)
    store.replace(document("one", {"A lives.": None}, {"A": "om:Substance"}))
    counted = statistics(store)
    assert (counted.documents, counted.entities, counted.stated, counted.inferred) == (1, 1, 7, 4)
    assert counted.properties[OM + "mentions"] == 1


def test_statistics_list_a_schema_org_term_only_where_a_source_uses_it():
    counted = statistics(news_store({"urn:a": turtle(":ann om:worksFor :acme . :lamp a schema:Product .")}))
    assert [iri for iri in (*counted.classes, *counted.properties) if not iri.startswith(OM)] == [
        "https://schema.org/Product"
    ]


def test_the_projects_prefixes_are_declared():
    store = Store(None)
    store.replace({ONTOLOGY_GRAPH: [*turtle(":a :p 1 ."), *prefix_triples({"service": EX, "not valid": EX, "": EX})]})
    assert count(store, "service:a :p ?o") == count(store, "?s ?p ?o") == 1


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * {\n ?s ?p\n}", "line 3"),
        ("SELECT * { ?s foaf:name ?o }", "'foaf:' is not declared"),
        ("DELETE WHERE { ?s ?p ?o }", "updates are not accepted"),
        ("SELECT * { ?s ?p ?o FILTER(<urn:unknown>(?s)) }", "cannot be answered"),
        ("SELECT * {" + "{" * 20_000 + "}" * 20_000 + "}", "nested"),
        ("SELECT *\u00a0{ ?s ?p ?o }", "no-break space"),
        ("SELECT * { ?s ?p “Ann” }", "left double quotation mark"),
        (" \n", "is empty"),
    ],
    ids=range(8),
)
def test_a_bad_query_gets_its_cause(news, query, message):
    with pytest.raises(InputError, match=message):
        list(run_query(news, query))


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { sErViCe SiLeNt<URL>{ ?s ?p ?o } }",
        "PREFIX : <URL> SELECT * { ?a ?b ?c.SERVICE:{ ?s ?p ?o } }",
        "SELECT * { BIND(<URL> AS ?x) FILTER(1<'>')SERVICE#'\n<URL>{ ?s ?p ?o } }",
        "SELECT * { FILTER EXISTS { SERVICE <URL> { ?s ?p 'seraice' } } }",
        r"SELECT * { \u0053ERVICE <URL> { ?s ?p ?o } }",
        "LOAD <URL>",
    ],
)
def test_a_query_opens_no_connection(news, local_site, query):
    site = local_site({})
    with pytest.raises(InputError):
        write_results(run_query(news, query.replace("URL", site.url)), "json", io.BytesIO())
    assert site.asked == []


def test_the_word_service_is_harmless_elsewhere(news):
    assert (
        count(news, "BIND('SERVICE <urn:x> {}' AS ?service) OPTIONAL { ?s <urn:service> om:Service } # SERVICE\n") == 1
    )


@pytest.mark.parametrize(
    ("query", "format_name", "expected"),
    [
        (
            "SELECT ?c ?n { ?c rdfs:label ?n FILTER(?c = om:City) }",
            "table",
            "c        n\n-------  ----\nom:City  city\n",
        ),
        ("SELECT ?n { om:City rdfs:label ?n }", "CSV", "n\r\ncity\r\n"),
        ("SELECT ?n { om:City rdfs:label ?n }", "tsv", '?n\n"city"\n'),
        ("ASK {}", "table", "true\n"),
        ("ASK {}", "json", '"boolean":true'),
        ("DESCRIBE om:City", "table", 'rdfs:label "city"'),
        ("CONSTRUCT { <urn:a> <urn:b> 'c' } {}", "n-triples", '<urn:a> <urn:b> "c" .\n'),
    ],
)
def test_result_formats(news, query, format_name, expected):
    output = io.BytesIO()
    write_results(run_query(news, query), format_name, output)
    assert expected in output.getvalue().decode()


@pytest.mark.parametrize(
    "opening",
    [
        "SELECT * FROM <https://news.example/move> FROM <https://news.example/results>",
        "PREFIX from: <https://news.example/> select*from from:move # FROM <urn:x>\nfrom from:results",
        "BASE <https://news.example/> SELECT ?s ('FROM <looms>' AS ?from) FROM<move>FROM<move>FROM NAMED<looms>",
    ],
)
def test_several_from_clauses_are_merged(news, opening):
    assert len(list(run_query(news, f'{opening} {{ ?s rdfs:label "Maria Keller" }}'))) == 1
    assert not list(run_query(news, f'{opening} {{ ?s rdfs:label "Wold Looms" }}'))
    named = {row["s"].value for row in run_query(news, f"{opening} {{ GRAPH ?s {{ }} }}")}
    assert named == ({"https://news.example/looms"} if "NAMED" in opening else set())


def written(store, query, format_name, **options):
    output = io.BytesIO()
    write_results(run_query(store, query), format_name, output, **options)
    return output.getvalue()


@pytest.mark.parametrize("query", ["SELECT ?o { BIND(TEXT AS ?o) }", "CONSTRUCT { om:a om:b TEXT } {}"])
def test_xml_results_keep_a_carriage_return_and_stay_well_formed(news, query):
    text = "é" * 9000 + r"a\r\nb\u001b\uffffc"
    root = etree.fromstring(written(news, query.replace("TEXT", f"'{text}'"), "xml"))
    assert "".join(root.itertext()).strip() == "é" * 9000 + "a\r\nb\ufffd\ufffdc"


@pytest.mark.parametrize(("guarded", "formula"), [(False, "=SUM(1,2)"), (True, "'=SUM(1,2)")])
def test_csv_keeps_its_columns_and_can_disarm_formulas(news, guarded, formula):
    query = "SELECT ?a ?b ?c ?d { VALUES (?a ?b ?c ?d) { (<urn:a,b> '=SUM(1,2)' UNDEF -1.5) } }"
    rows = list(csv.reader(io.StringIO(written(news, query, "csv", guarded=guarded).decode())))
    assert rows == [["a", "b", "c", "d"], ["urn:a,b", formula, "", "-1.5"]]
