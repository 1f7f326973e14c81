import pytest

from ontomill.language.analyser import Analyser
from ontomill.model.project import Project, load_project
from ontomill.model.schema import load_schema

ONTOLOGY = """
@prefix my: <https://my.example/terms#> . @prefix om: <https://w3id.org/ontomill/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
my:Drug rdfs:subClassOf om:Entity . my:Trial rdfs:subClassOf om:Entity . my:Chemist rdfs:subClassOf om:Person .
my:Approval rdfs:subClassOf om:Event . my:drug a owl:ObjectProperty . my:testedIn a owl:ObjectProperty .
"""


@pytest.fixture(scope="session")
def analyser():
    return Analyser(Project(), load_schema(Project()), None)


@pytest.fixture
def project_of(tmp_path):
    def write(settings="", rules=None):
        (tmp_path / "my.ttl").write_text(ONTOLOGY)
        if rules:
            (tmp_path / "rules.yaml").write_text(rules)
        (tmp_path / "ontomill.yaml").write_text(f"ontologies: my.ttl\n{'rules: rules.yaml' * bool(rules)}\n{settings}")
        return load_project(tmp_path)

    return write


@pytest.fixture
def analyser_of(analyser, monkeypatch):
    """All share one model, which takes seconds to load."""

    def make(project):
        own = Analyser(project, load_schema(project), None)
        monkeypatch.setattr(own, "parse", analyser.parse)
        return own

    return make
