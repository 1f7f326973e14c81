"""A correction has only its pages processed again, and kept parses are not made again."""

import pytest

import ontomill
from ontomill.kb.store.terms import from_lines
from ontomill.model.project import Project
from ontomill.model.records import Page
from ontomill.stages.configuration import content_hash, page_fingerprint
from ontomill.stages.outcomes import Task
from ontomill.stages.page_stages import PageStages
from tests.sites import article

pytestmark = pytest.mark.slow

TEXTS = {
    "keller": "Dr Maria Keller is the chief executive of Halden Bank plc.",
    "brandt": "Alan Brandt is the chief executive of Wexmoor Energy. Maria Keller praised him.",
    "marsh": "Helen Marsh lives in York. 東京.",
}
PAGES = [Page(article("News", text), url=f"https://a.example/{name}", lang="en") for name, text in TEXTS.items()]
TASKS = [Task(page, content_hash(page), page_fingerprint(page, content_hash(page))) for page in PAGES]


def graphs(outcomes):
    return [from_lines(one.ntriples) for one in outcomes]


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    stages, folder = PageStages(Project()), tmp_path_factory.mktemp("parses")
    plain = stages.process(TASKS).outcomes
    stages.keep_work_in(folder)
    assert graphs(stages.process(TASKS).outcomes) == graphs(plain)
    return stages, folder, plain


def test_kept_work_needs_no_model_and_no_extraction(first, monkeypatch):
    _, folder, plain = first
    monkeypatch.setattr("ontomill.stages.kept_work.extract_article", None)
    monkeypatch.setattr("ontomill.language.parsing.parsers.Parsers.of", None)
    stages = PageStages(Project())
    stages.keep_work_in(folder)
    assert graphs(stages.process(TASKS).outcomes) == graphs(plain)


def test_damaged_kept_work_is_made_again(first):
    stages, folder, plain = first
    for path in folder.glob("*/*"):
        path.write_bytes(path.read_bytes()[:-9])
    assert graphs(stages.process(TASKS).outcomes) == graphs(plain)


@pytest.mark.parametrize(
    ("corrections", "concerned"),
    [
        ({"reject": [{"subject": "MARIA KELLER", "property": "om:worksFor", "object": "Halden Bank"}]}, ["keller"]),
        ({"merge": [["Wexmoor Group", "Wexmoor Energy Ltd"]]}, ["brandt"]),
        ({"separate": [{"name": "Maria Keller", "document": "https://a.example/brandt"}]}, ["brandt"]),
        ({"apart": [["Helen Marsh", "Maria Keller"]]}, []),
    ],
)
def test_a_correction_concerns_the_pages_that_it_changes(first, corrections, concerned):
    before, folder, plain = first
    after = PageStages(Project.model_validate({"corrections": corrections}), schema=before.schema)
    after.keep_work_in(folder)
    corrected = after.process(TASKS).outcomes
    assert [
        name for name, one, other in zip(TEXTS, graphs(plain), graphs(corrected), strict=True) if one != other
    ] == concerned
    for outcomes in (plain, corrected):  # when it is added, and when it is taken back
        hashes = (
            {s.configuration.of(None, True, one.names, one.document) for s in (before, after)} for one in outcomes
        )
        assert [name for name, both in zip(TEXTS, hashes, strict=True) if len(both) > 1] == concerned


def test_a_run_keeps_parses_until_told_otherwise_and_redoes_one_page(tmp_path):
    def run(**options):
        pages = [{"url": page.url, "html": page.content, "lang": "cy"} for page in PAGES]
        return ontomill.run(pages, kb=tmp_path / "kb", project=tmp_path, workers=1, **options).sites["a.example"]

    (tmp_path / "ontomill.yaml").write_text("version: 1")
    run(keep_parses=True)
    rejection = "{subject: News, property: om:title, object: News, document: 'https://a.example/marsh'}"
    (tmp_path / "ontomill.yaml").write_text(f"corrections: {{reject: [{rejection}]}}")
    assert run().unchanged >= 2 and len(list(tmp_path.glob("kb/parses/*/*/*"))) == 3
    assert run(keep_parses=False).unchanged == 3 and not (tmp_path / "kb/parses").exists()
