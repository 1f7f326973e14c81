"""A project that named its own terms by their bare names keeps them when the core gains terms of those names."""

from ontomill.language.rules.engine import RuleSet
from ontomill.model.project import Project
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import OM

MY = "https://my.example/"
ONTOLOGY = f"""@prefix : <{MY}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
:Award a owl:Class . :place a owl:ObjectProperty .
:Gala <http://www.w3.org/2000/01/rdf-schema#subClassOf> <{OM}Event> ."""


def test_own_terms_go_before_the_cores_younger_ones(tmp_path):
    (tmp_path / "own.ttl").write_text(ONTOLOGY)
    (tmp_path / "own.yaml").write_text("rules: [{name: gala, event: Gala, tree: 'give [object Award] [in ?place]'}]")
    project = Project(ontologies=(tmp_path / "own.ttl",), rules=(tmp_path / "own.yaml",), builtin=())
    schema = load_schema(project)
    assert (schema.resolve_class("Award"), schema.resolve_property("place")) == (MY + "Award", MY + "place")
    assert (schema.resolve_class("om:Award"), schema.resolve_class("Arrest")) == (OM + "Award", OM + "Arrest")
    (rule,) = RuleSet.load(project, schema).rules
    (pattern,) = rule.patterns.values()
    assert rule.roles == {"place": MY + "place"}
    assert any(MY + "Award" in wanted for test in pattern.tests("required") for wanted in test.wanted)
