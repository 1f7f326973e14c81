import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill import InputError, KnowledgeBase
from ontomill.kb.knowledge_base import store_of
from ontomill.kb.sparql.misspellings import misspellings
from ontomill.model.resources import CORE_ONTOLOGY

VALID = "SELECT ?a (COUNT(?b) AS ?n) {\n ?a ?p ?b .\n FILTER(?a != 1)\n}\nGROUP BY ?a\nLIMIT 5"


@pytest.mark.parametrize(
    ("query", "line", "cause"),
    [
        ("SELECT ?a (COUNT(?b) AS ?n)\n{ ?a ?p ?b }\nORDER BY ?n\nLIMIT 5", 1, "Add GROUP BY ?a"),
        ("SELECT ?a\n ?p (SUM(?b) AS ?n)\n{ ?a ?p ?b }\nGROUP BY ?a\nLIMIT 5", 2, "?p is neither grouped"),
        ("SELECT ?a {\n { SELECT ?a (MAX(?b) AS ?m)\n { ?a ?p ?b } }\n}", 2, "Add GROUP BY ?a"),
        ("SELECT * {\n ?a ?p ?b }\nGROUP BY ?a", 1, "instead of *"),
        ("SELECT * {\n ?a ?p ?b FILTER(COUNT(?a) > 1)\n}\nLIMIT 1", 2, "COUNT belongs in"),
        ("SELECT ?a,\n ?b { ?a ?p ?b }", 1, "spaces between"),
        ("SELECT ?a ?a {\n ?a ?p ?b }\nLIMIT 3", 1, "selected twice"),
        ("SELECT (1 AS ?a) {\n ?a ?p ?b }\nLIMIT 3", 1, "?a has a value already"),
        ("SELECT * {\n ?a ?p ?b .\n BIND(1 AS ?a)\n ?f ?g ?h .\n}", 3, "?a has a value already"),
        ("SELECT * {\n ?a ?p ?b\n ?c ?d ?e .\n ?f ?g ?h }", 3, "end of the line before"),
        ("SELECT * {\n ?a ?p ?b FILTER(x\n)\n\n ?f ?g ?h . ?i ?j ?k }", 2, "unexpected text"),
        ("SELECT * {\n ?a x:y\n ?b }", 2, "prefix 'x:'"),
        ("SELECT * {\n ?a ?p ?b\n\n# the end\n", 2, "ends too soon"),
    ],
)
def test_an_error_names_the_line_of_its_cause(query, line, cause):
    with pytest.raises(InputError) as raised:
        KnowledgeBase().query(query)
    assert str(raised.value).startswith(f"query, line {line}: ")
    assert cause in str(raised.value)


@given(st.integers(0, len(VALID)), st.integers(0, 6), st.text('{}()?."<:#\\ a\n', max_size=3))
def test_any_slip_is_answered_or_explained(start, length, typed):
    try:
        KnowledgeBase().query(VALID[:start] + typed + VALID[start + length :])
    except InputError as error:
        assert str(error).startswith("query")


def test_a_misspelt_class_or_property_gets_the_nearest():
    kb = KnowledgeBase()
    kb.load(CORE_ONTOLOGY)
    query = """PREFIX x: <https://w3id.org/ontomill/core#>
        SELECT * { ?a a om:Persn, x:Company ; x:worksfor ?b ; om:label "om:Nothing" FILTER(xsd:integer(?a) < 2) }"""
    assert misspellings(store_of(kb), query) == [
        "Nothing here uses om:Persn. Did you mean om:Person?",
        "Nothing here uses x:worksfor. Did you mean om:worksFor?",
        "Nothing here uses om:label. Did you mean rdfs:label?",
    ]
