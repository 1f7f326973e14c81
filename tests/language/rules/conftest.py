import pytest

from ontomill.language.analyser import Analyser
from ontomill.language.rules.engine import RuleSet
from ontomill.model.project import Project
from ontomill.model.schema import load_schema


@pytest.fixture(scope="session")
def schema():
    return load_schema(Project())


@pytest.fixture(scope="session")
def core_rules(schema):
    return RuleSet.load(Project(), schema)


@pytest.fixture(scope="session")
def analyser(schema):
    return Analyser(Project(languages=["en", "de", "es"]), schema, None)
