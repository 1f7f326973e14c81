import shutil

import pytest

from ontomill import KnowledgeBase, OntomillError
from ontomill.kb.checks.owl_dl import DlReport, check_dl
from ontomill.model.vocabulary import OM
from tests.kb.building import EX, NEWS, news_store, store_of, turtle

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="HermiT needs Java")


@needs_java
def test_the_core_ontology_passes_and_an_unsatisfiable_class_is_named():
    own = """:Centaur a owl:Class ;
        rdfs:subClassOf om:Location, [ a owl:Restriction ; owl:onProperty om:worksFor ; owl:someValuesFrom owl:Thing ] .
        :opened a owl:DatatypeProperty ; rdfs:range xsd:date .
        :IsarBank :opened "1970-05-02"^^xsd:date ; om:foundingDate "1970"^^xsd:gYear .
        :own a owl:Ontology ; owl:imports <https://ontology.invalid/> ."""
    assert check_dl(news_store({**NEWS, "urn:own": turtle(own)})) == DlReport(True, (EX + "Centaur",))


@needs_java
def test_finds_an_inconsistency_beyond_the_profile():
    store = store_of(""":p a owl:ObjectProperty . :a a owl:NamedIndividual ,
        [ a owl:Restriction ; owl:onProperty :p ; owl:minCardinality 3 ],
        [ a owl:Restriction ; owl:onProperty :p ; owl:maxCardinality 2 ] .""")
    assert not check_dl(store).is_consistent


def test_says_when_java_is_missing(news, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OntomillError, match="needs Java"):
        check_dl(news)


def test_hands_the_graph_to_other_libraries(news_folder):
    with KnowledgeBase(news_folder, read_only=True) as kb:
        world = kb.to_owlready()
        assert {place.label[0] for place in world[EX + "IsarBank"].basedIn} == {"Munich", "Bavaria", "Germany"}
        assert world[EX + "JoséPérez"] in world[OM + "Agent"].instances()
        assert kb.to_networkx().has_edge(EX + "IsarBank", EX + "Munich", OM + "headquarteredIn")
        assert kb.to_networkx(stated=False).has_edge(EX + "IsarBank", EX + "Germany")
        assert len(kb.to_rdflib()) == len(kb.query("SELECT * { ?s ?p ?o }"))
