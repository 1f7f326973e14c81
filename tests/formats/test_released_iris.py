"""The IRIs of scheme 1. Users' queries and exports hold them, so the same pages must keep giving them."""

import json
import shutil
from pathlib import Path

import pytest

import ontomill

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
RELEASED = json.loads((HERE / "iris-1.json").read_text(encoding="utf-8"))


def minted(example, folder):
    """Each IRI with its label. The pages come as records, so that no IRI depends on where this checkout lies."""
    project = shutil.copytree(EXAMPLES / example, folder / example)
    pages = [
        {"url": f"https://{example}.example/{path.relative_to(project)}", "html": path.read_text(encoding="utf-8")}
        for path in sorted(project.glob("pages/**/*.html"))
    ]
    pages += [
        {"id": "memo 7/b", "text": "Mr Smith met Ida Corran. Castell Holdings bought Orrin Software for $2 million."},
        {"text": "On 3 May 2021, 800 litres of diesel ran out into a stream."},
    ]
    (folder / "pages.jsonl").write_text("\n".join(map(json.dumps, pages)), encoding="utf-8")
    ontomill.run(folder / "pages.jsonl", kb=folder / "kb", project=project, workers=1)
    with ontomill.KnowledgeBase(folder / "kb", read_only=True) as kb:
        rows = kb.query("SELECT DISTINCT ?x ?label { ?page a om:Document GRAPH ?page { ?x rdfs:label ?label } }")
        return dict(sorted((row["x"].value, row["label"].value) for row in rows))


@pytest.mark.parametrize("example", RELEASED)
def test_the_same_pages_give_the_released_iris(example, tmp_path):
    found = minted(example, tmp_path)
    assert {iri: label for iri, label in RELEASED[example].items() if iri not in found} == {}
