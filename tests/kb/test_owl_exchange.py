import pyoxigraph as ox
import pytest

from ontomill import KnowledgeBase
from ontomill.formats.rdf.files import read_ontologies
from ontomill.kb.knowledge_base import store_of
from ontomill.model.project import Project
from ontomill.model.resources import CORE_ONTOLOGY
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import OM, ONTOLOGY_GRAPH, OWL, PREFIXES, RDF, RDFS, XSD

TURTLE = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in {**PREFIXES, "": "urn:ex:"}.items())
SYNTAXES = {
    "owx": """<?xml version="1.0"?>
<!DOCTYPE Ontology [<!ENTITY m "https://mills.example/o#">]>
<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="https://mills.example/o" ontologyIRI="https://mills.example/o">
  <Prefix name="m" IRI="&m;"/>
  <Declaration><Class IRI="#Rye"/></Declaration>
  <SubClassOf><Class IRI="#Rye"/><Class abbreviatedIRI="m:Grain"/></SubClassOf>
  <SubClassOf><Class IRI="#Rye"/>
    <ObjectAllValuesFrom><ObjectProperty IRI="#in"/><Class IRI="#Field"/></ObjectAllValuesFrom></SubClassOf>
</Ontology>""",
    "ofn": """# saved by hand
Prefix(m:=<https://mills.example/o#>)
Ontology(<https://mills.example/o>
Declaration(Class(m:Rye))
SubClassOf(m:Rye m:Grain)
SubClassOf(m:Rye ObjectAllValuesFrom(m:in m:Field)))""",
    "omn": """Prefix: m: <https://mills.example/o#>
Ontology: <https://mills.example/o>
ObjectProperty: m:in
Class: m:Grain
Class: m:Field
Class: m:Rye
    SubClassOf: m:Grain, m:in only m:Field""",
}


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("named_by_syntax", [True, False])
def test_every_syntax_of_protege_is_read(tmp_path, syntax, named_by_syntax):
    path = tmp_path / f"a.{syntax if named_by_syntax else 'owl'}"
    path.write_text(SYNTAXES[syntax], "utf-8-sig", newline="\r\n")
    schema = load_schema(Project(ontologies=[path]))
    assert "https://mills.example/o#Grain" in schema.superclasses(schema.resolve_class("m:Rye"))
    assert any(triple.predicate.value == OWL + "allValuesFrom" for triple in read_ontologies([path], {}).triples)
    assert read_ontologies([path], {}) == read_ontologies([path], {})


def test_obo_is_read_with_its_ids_as_names(tmp_path):
    terms = "[Term]\nid: MILL:1\nname: grain\nxref: Wikipedia:Cereal grain\n\n[Term]\nid: MILL:2\nis_a: MILL:1 ! grain"
    (tmp_path / "a.obo").write_text(f"format-version: 1.2\n\n{terms}")
    schema = load_schema(Project(ontologies=[tmp_path / "a.obo"]))
    assert "http://purl.obolibrary.org/obo/MILL_1" in schema.superclasses(schema.resolve_class("MILL:2"))


def test_the_catalog_at_the_top_serves_imports_of_imports(tmp_path):
    files = {
        "top.ttl": ":top owl:imports :a .",
        "x/one.ttl": ":a owl:imports :b .",
        "y z/two.ttl": ":b a owl:Ontology .",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(TURTLE + content)
    entries = (
        '<uri name="urn:ex:a" uri="x/one.ttl"/><group xml:base="y%20z/"><uri name="urn:ex:b" uri="two.ttl"/></group>'
    )
    (tmp_path / "catalog-v001.xml").write_text(
        f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entries}</catalog>'
    )
    assert read_ontologies([tmp_path / "top.ttl"], {}).files == [tmp_path / name for name in files]


@pytest.fixture(scope="module")
def kb():
    data = """:a om:published "2024-03-05T23:30:00-08:00"^^xsd:dateTime . :b om:published "2024-03-01"^^xsd:date .
        :c om:date "2024-03-02"^^xsd:date . :d om:date "2024-03"^^xsd:gYearMonth .
        :e a :Mill ; skos:altLabel "E" ; skos:exactMatch :f ; ev:standing "trusted" ; :age 3 ; :owns :f .
        :Mill rdfs:subClassOf om:Company . :o owl:imports <https://w3id.org/ontomill/core> ."""
    with KnowledgeBase() as opened:
        core, own = read_ontologies([CORE_ONTOLOGY], {}).triples, ox.parse(TURTLE + data, ox.RdfFormat.TURTLE)
        store_of(opened).replace({ONTOLOGY_GRAPH: core, "urn:data": [quad.triple for quad in own]})
        yield opened


def test_documents_and_events_have_a_day_that_compares(kb):
    rows = kb.query("SELECT ?x ?day { ?x om:day ?day FILTER(?day >= '2024-03-01'^^xsd:date) } ORDER BY ?x")
    assert [row["day"].value for row in rows] == ["2024-03-05", "2024-03-01", "2024-03-02"]
    assert kb.explain("<urn:ex:a>", "om:day", "2024-03-05")[0].derivations


def test_an_export_declares_every_term_once(kb, tmp_path):
    kb.export(tmp_path / "kb.ttl")
    quads = list(ox.parse(path=tmp_path / "kb.ttl"))
    kinds = [
        OWL + "Class",
        RDFS + "Datatype",
        *(f"{OWL}{kind}Property" for kind in ("Object", "Datatype", "Annotation")),
    ]
    declared = [
        (q.subject.value, q.object.value)
        for q in quads
        if q.predicate.value == RDF + "type" and q.object.value in kinds
    ]
    used = {q.predicate.value for q in quads} | {q.object.value for q in quads if q.predicate.value == RDF + "type"}
    assert {iri for iri in used if not iri.startswith((RDF, RDFS, OWL))} | {XSD + "date", OM + "day"} <= dict(
        declared
    ).keys()
    assert len(dict(declared)) == len(declared)
    assert (dict(declared)["urn:ex:age"], OWL + "imports" in used) == (OWL + "DatatypeProperty", False)
