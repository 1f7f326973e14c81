"""Reading users' RDF files, and writing ours."""

import gzip

import pyoxigraph as ox
import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ontomill import InputError, KnowledgeBase
from ontomill.formats.rdf.files import read_ontologies
from ontomill.kb.exchange.export import export
from ontomill.kb.store.store import Store
from tests.kb.building import DECLARATIONS, EX, NEWS, closure, news_store

RDF_XML = """<?xml version='1.0' encoding='{}'?>
<!DOCTYPE rdf:RDF [ <!ENTITY ex 'http://example.org/' > ]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:ex="&ex;">
  <!-- saved by an editor -->
  <rdf:Description rdf:about="&ex;a"><ex:name>Zoë</ex:name></rdf:Description>
</rdf:RDF>"""
TURTLE = '@prefix ex: <http://example.org/> .\nex:a ex:name "Zoë" .\n'
N_TRIPLES = '<http://example.org/a> <http://example.org/name> "Zoë" .\n'
JSON_LD = '{"@context": {"ex": "http://example.org/"}, "@id": "ex:a", "ex:name": "Zoë"}'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ttl", TURTLE.encode()),
        ("A.TTL", TURTLE.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.ttl", TURTLE.encode("utf-16")),
        ("a.ttl.gz", gzip.compress(TURTLE.encode(), mtime=0)),
        ("a.owl", TURTLE.encode()),
        ("a.owl", N_TRIPLES.encode()),
        ("a.owl", JSON_LD.encode()),
        ("a.owl", RDF_XML.format("UTF-8").encode()),
        ("a.rdf", RDF_XML.format("ISO-8859-1").encode("latin-1")),
        ("a.nt", N_TRIPLES.encode()),
        ("a.nq", N_TRIPLES.replace(" .", " <urn:g> .").encode()),
        ("a.trig", f"<urn:g> {{ {N_TRIPLES} }}".encode()),
        ("a.n3", TURTLE.encode()),
        ("a.jsonld", JSON_LD.encode()),
    ],
)
def test_reads_every_syntax(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert [f"{triple} .\n" for triple in read_ontologies([tmp_path / name], {}).triples] == [N_TRIPLES]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.ttl", TURTLE + "ex:a ex:b .", r"a.ttl, line 3"),
        ("a.owl", "<?xml version='1.0'?>\n<a>\n</b>", r"a.owl, line 3"),
        ("a.owl", "Prefix(:=<urn:x:>)\nOntology(\nSubClassOf(:a))", "line 3: is not valid OWL's functional syntax"),
        ("a.obo", "format-version: 1.2\n\n[Term]\nname: no id\n", "line 4: is not valid OBO"),
        pytest.param("a.ofn", "Ontology(" + "ObjectComplementOf(" * 9000, "nested more", id="deep OWL"),
        ("a.ttl", "<!DOCTYPE html>\n<html><body>Not found</body></html>", "web page"),
        ("a.jsonld", '{"@context": "https://context.invalid/", "name": "x"}', "not downloaded"),
        ("a.ttl.gz", TURTLE, "cannot be read"),
        ("a.ttl", "", "is empty"),
        pytest.param("a.jsonld", '{"urn:p":' * 9000 + "1" + "}" * 9000, "nested more than 256", id="deep JSON"),
        pytest.param("a.ttl", "<urn:a> <urn:p> " + "<<( <urn:a> <urn:p>\n" * 9000, "nested more", id="deep triple"),
        pytest.param("a.ttl", f'<urn:a> <urn:p> "{"x" * (17 << 20)}" .', "more than 16 MB", id="long value"),
        ("a.ttl", DECLARATIONS + ":o owl:imports <https://ontology.invalid/pets> .", "ontology.invalid/pets"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(tmp_path, name, content, message):
    (tmp_path / "good.ttl").write_text(TURTLE, encoding="utf-8")
    (tmp_path / name).write_text(content, encoding="utf-8")
    with KnowledgeBase() as kb:
        kb.load(tmp_path / "good.ttl", "urn:g")
        with pytest.raises(InputError, match=message):
            kb.load(tmp_path / name, "urn:g")
        assert len(kb.to_rdflib()) == 1


def test_line_ends_do_not_change_a_long_literal(tmp_path):
    (tmp_path / "a.ttl").write_bytes(b"<urn:a> <urn:b> '''two\r\nlines''' .\r\n")
    assert read_ontologies([tmp_path / "a.ttl"], {}).triples[0].object.value == "two\nlines"


def test_an_xml_entity_cannot_read_another_file(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    entity = f"<!ENTITY other SYSTEM '{(tmp_path / 'private.txt').as_uri()}'> ]>"
    (tmp_path / "a.rdf").write_text(RDF_XML.format("UTF-8").replace("]>", entity).replace("Zoë", "&other;"))
    with pytest.raises(InputError):
        read_ontologies([tmp_path / "a.rdf"], {})


CATALOG = '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><group xml:base="">{}</group></catalog>'


@pytest.mark.parametrize("way", ["beside", "catalog", "rewrite", "mapping", "loaded"])
def test_imports_come_from_local_files(tmp_path, way):
    pets = tmp_path / ("pets.owl" if way == "beside" else "my lib/pets")
    pets.parent.mkdir(exist_ok=True)
    pets.write_text(DECLARATIONS + ":pets a owl:Ontology ; owl:imports :home . :Cat rdfs:subClassOf om:Entity .")
    home = ":home a owl:Ontology ; owl:imports :pets, <https://w3id.org/ontomill/core> . :tom a :Cat ; om:livesIn :x ."
    (tmp_path / "home.ttl").write_text(DECLARATIONS + home.replace(":pets, ", ":pets, owl:, "))
    entries = {
        "catalog": f'<uri name="{EX}pets" uri="my%20lib/pets"/>',
        "rewrite": f'<rewriteURI uriStartString="{EX}" rewritePrefix="my%20lib/"/>',
    }
    (tmp_path / "catalog-v001.xml").write_text(CATALOG.format(entries.get(way, "")))
    with KnowledgeBase() as kb:
        if way == "loaded":
            pets.write_text(pets.read_text().replace("; owl:imports :home", ""))
            kb.load(pets)
        kb.load(tmp_path / "home.ttl", imports={EX + "pets": pets} if way == "mapping" else None)
        assert kb.query(f"ASK {{ <{EX}Cat> rdfs:subClassOf om:Entity . <{EX}tom> a om:Person }}")


def test_blank_nodes_keep_their_names_and_their_files_apart(tmp_path):
    paths = [tmp_path / "a.ttl", tmp_path / "b.ttl"]
    for path in paths:
        path.write_text(DECLARATIONS + "_:x :p [ :q 1 ] .")
    assert read_ontologies(paths, {}) == read_ontologies(paths, {})
    with KnowledgeBase() as kb:
        for path in paths * 2:
            kb.load(path)
        assert len(kb.query("SELECT * { ?s ?p ?o FILTER(isBlank(?s)) }")) == 4
        kb.forget(paths[0])
        assert len(kb.to_rdflib()) == 2


@settings(max_examples=15)
@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"], include_characters="\n\r\t\"\\'<&% ")))
@example(' "Q" \\u0041 \\ 100% <b>&amp;\r\n\t')
def test_any_text_survives_every_format_and_can_be_withdrawn(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("formats")
    store = Store(None)
    store.replace({"urn:g": [ox.Triple(ox.NamedNode(EX + "a%20b"), ox.NamedNode(EX + "name"), ox.Literal(text))]})
    for suffix in ("ttl", "nt", "nq", "trig", "rdf", "jsonld"):
        export(store, folder / f"kb.{suffix}")
        assert {triple.object.value for triple in read_ontologies([folder / f"kb.{suffix}"], {}).triples} == {text}
    for suffix in ("ttl", "rdf"):
        assert [str(value) for value in rdflib.Graph().parse(folder / f"kb.{suffix}").objects()] == [text]
    store.replace({"urn:g": []})
    assert len(store.oxigraph) == 0


def test_what_xml_cannot_hold_is_refused_and_the_old_file_stays(tmp_path):
    store = Store(None)
    store.replace({"urn:g": [ox.Triple(ox.NamedNode(EX), ox.NamedNode(EX + "name"), ox.Literal("\x01"))]})
    (tmp_path / "kb.rdf").write_text("old")
    with pytest.raises(InputError, match="RDF/XML cannot"):
        export(store, tmp_path / "kb.rdf")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("stated", [True, False])
def test_a_dataset_export_loads_again_with_its_evidence(tmp_path, stated):
    original = news_store(NEWS)
    export(original, tmp_path / "kb.nq.gz", stated)
    with KnowledgeBase() as kb:
        kb.load(tmp_path / "kb.nq.gz")
        assert len(kb.to_rdflib()) == len(closure(original))
        assert kb.explain("Wold Looms", "founded by", "José Pérez")[0].sources[0].text.endswith("founded Wold Looms.")
        kb.forget("id-looms")
        assert not kb.search_entities("Wold")
