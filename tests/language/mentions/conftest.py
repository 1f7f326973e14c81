import pytest

from ontomill.language.analyser import Analyser, prepare
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.model.project import Project, load_project
from ontomill.model.records import Text
from ontomill.model.resources import cache_folder
from ontomill.model.schema import load_schema


class Found(dict):
    """A text's mentions by their words; of equal words, the last."""

    def __init__(self, text, mentions):
        super().__init__({text[mention.start : mention.end]: mention for mention in mentions})
        self.mentions = mentions

    def label(self, words):
        entity = self[words].entity
        return entity and entity.label

    def iri(self, words):
        return self[words].entity.iri

    def names(self, kind):
        return [words for words, mention in self.items() if mention.kind == kind and mention.form == "name"]


@pytest.fixture(scope="session")
def default_analyser():
    project = Project()
    schema = load_schema(project)
    Gazetteer(project, schema)
    return Analyser(project, schema, None)


@pytest.fixture(scope="session")
def read(default_analyser):
    """All projects share the default analyser's models, which take seconds to load."""

    def call(content, analyser=default_analyser, document="https://news.example/a", **details):
        text = Text(content, document, **details)
        (parsed,) = default_analyser.parse([text])
        return Found(parsed.text, [found.mention for found in analyser.find_mentions(parsed, text)])

    return call


@pytest.fixture
def configure(default_analyser, tmp_path, monkeypatch):
    """Writes a project with its files, and gives its analyser. What it compiles stays out of the user's cache."""
    cache = tmp_path / "cache"
    (cache / "gazetteers").mkdir(parents=True)
    (cache / "models").symlink_to(cache_folder("models"))
    for index in cache_folder("gazetteers").glob("*.sqlite"):
        (cache / "gazetteers" / index.name).symlink_to(index)
    monkeypatch.setenv("ONTOMILL_CACHE", str(cache))

    def call(settings, files=None):
        for name, content in {"ontomill.yaml": f"builtin: gazetteers\n{settings}", **(files or {})}.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        project = load_project(tmp_path)
        schema = load_schema(project)
        prepare(project, schema, None)
        return Analyser(project, schema, None)

    return call
