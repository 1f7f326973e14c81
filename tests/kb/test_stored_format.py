"""A knowledge base from the first release: three pages of examples/news, a near-copy of one, and a loaded file.

If a new pyoxigraph or a changed rule breaks these tests, write a migration. Never make the sample again.
"""

import tarfile
from contextlib import closing
from pathlib import Path

import pyoxigraph as ox
import pytest

from ontomill import KnowledgeBase
from ontomill.kb.exchange.push import _Record
from ontomill.kb.folder.manifest import FORMAT_VERSION
from ontomill.kb.store.signatures import signature_of
from ontomill.model.vocabulary import OM
from tests.kb.building import DECLARATIONS

SAMPLE = Path(__file__).parents[1] / "formats" / "knowledge-base-1.tar.xz"
RESULTS, DEAL = (f"https://courier.example/news/{name}.html" for name in ("bank-results", "turbine-deal"))
COPY = "https://mirror.example/news/bank-results.html"


@pytest.fixture
def folder(tmp_path):
    with tarfile.open(SAMPLE) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "kb"


def labels(kb, pattern):
    return sorted(row["label"].value for row in kb.query(f"SELECT ?label {{ {pattern} . ?x rdfs:label ?label }}"))


def employers(kb):
    return labels(kb, "?x a <http://example.org/Employer>")


@pytest.mark.parametrize("read_only", [True, False])
def test_it_opens_whole(folder, read_only):
    with KnowledgeBase(folder, read_only=read_only) as kb:
        counted = kb.stats()
        if read_only:
            assert (counted.documents, counted.entities, counted.stated, counted.inferred) == (4, 25, 177, 249)
        else:  # Fused: the near-copy's quotation is no second one.
            assert (counted.documents, counted.entities, counted.classes[OM + "Post"]) == (4, 24, 3)
        assert employers(kb) == ["Halden Bank", "Northgate University", "Wexmoor Energy"]
        assert len(labels(kb, "?x courier:staff ?staff")) == 4
        assert kb.query('ASK { GRAPH ?g { [] rdf:predicate om:subsidiaryOf ; ev:status "negated" } }')
        [hit] = kb.search_documents("articles about organizations based in Germany")
        assert (hit.document.url, hit.snippet[:27]) == (DEAL, "Wexmoor Energy has acquired")
        assert kb.check() == []


def test_its_proofs_reach_sentences_and_fields(folder):
    with KnowledgeBase(folder, read_only=True) as kb:
        [proof] = kb.explain("Maria Keller", "works for", "Halden Bank")
        [stated] = proof.derivations[0].premises
        assert [(source.url, source.copy_of) for source in stated.sources] == [
            (RESULTS, None),
            (DEAL, None),
            (COPY, RESULTS),
        ]
        assert stated.sources[0].text == "Maria Keller is the chief executive of Halden Bank."
        [proof] = kb.explain("Halden Bank", "headquartered in", "Leeds")
        assert ("office", "directory.json", "Leeds") in [(s.field, s.wrapper, s.text) for s in proof.sources]


def test_facts_can_be_added_and_forgotten(folder, tmp_path):
    (tmp_path / "new.ttl").write_text(f'{DECLARATIONS} :ann om:worksFor :acme . :acme rdfs:label "Acme" .')
    with KnowledgeBase(folder) as kb:
        kb.load(tmp_path / "new.ttl")
        kb.forget(DEAL)
    with KnowledgeBase(folder, read_only=True) as kb:
        assert employers(kb) == ["Acme", "Halden Bank", "Northgate University"]


def test_its_closure_is_the_one_that_todays_rules_give(folder, tmp_path):
    with KnowledgeBase(folder) as stored, KnowledgeBase() as fresh:
        stored.export(tmp_path / "stated.nq", stated=True)
        fresh.load(tmp_path / "stated.nq")
        closures = [ox.Dataset(ox.Quad(*t) for t in kb.query("CONSTRUCT WHERE {?s ?p ?o}")) for kb in (stored, fresh)]
    for closure in closures:
        closure.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    assert len(closures[0]) > 1000 and set(closures[0]) == set(closures[1])


def test_new_documents_would_find_its_near_copies(folder):
    with KnowledgeBase(folder, read_only=True) as kb:
        rows = kb.query("SELECT * { GRAPH ?g { [] ev:text ?text ; ev:signature ?signature } }")
    assert len(rows) == 3 and all(signature_of(row["text"].value) == row["signature"].value for row in rows)


def test_what_was_pushed_is_remembered(folder):
    with closing(_Record(folder, "https://store.example/data")) as record:
        assert record.digests() == {"urn:example:gone": "0" * 64}


def test_another_series_of_pyoxigraph_takes_another_format():
    """An earlier release must refuse what it cannot read, and a store in 0.5 does not open in 0.4."""
    assert ox.__version__.startswith({1: "0.5.", 2: "0.5.", 3: "0.5."}[FORMAT_VERSION])
