"""Fusion on disk: kills, the migration of format 1, a lost index, and copies."""

import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from ontomill import KnowledgeBase, OntomillError
from ontomill.fusion.index import INDEX_FILE
from ontomill.kb.knowledge_base import store_of
from ontomill.kb.store.store import Store
from tests.fusion.newsroom import ANN, BANK, BOB, fact, newsroom, page, rows, state

ROOT = Path(__file__).parents[2]
FIRST, SECOND = (page(day, day, fact(who, "chiefExecutiveOf", BANK)) for who, day in [(ANN, "2019"), (BOB, "2023")])
KILLED = """
import os, sys
from pathlib import Path
from ontomill.kb.store.fusing import Fusing
from ontomill.kb.store.store import Store

folder, method, then = sys.argv[1:]
original = getattr(Fusing, method)
die = lambda *arguments, **options: (original(*arguments, **options), os._exit(9))
if then == "open":
    setattr(Fusing, method, die)
store = Store(Path(folder))
from tests.fusion.test_storing import SECOND
setattr(Fusing, method, die)
store.replace(SECOND)
"""


def kill_after(method, folder, then):
    assert subprocess.run([sys.executable, "-c", KILLED, folder, method, then], cwd=ROOT).returncode == 9


def sample(folder, version=1):
    with tarfile.open(ROOT / f"tests/formats/knowledge-base-{version}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "kb"


def contents(folder):
    with KnowledgeBase(folder) as kb:
        return state(store_of(kb)), sorted(map(str, kb.facts(everything=True)))


@pytest.mark.parametrize("method", ["_read_again", "prepare", "confirm"])
def test_a_killed_migration_is_finished_by_the_next_writer(tmp_path, method):
    killed = sample(tmp_path / "killed")
    kill_after(method, killed, "open")
    with KnowledgeBase(killed, read_only=True) as kb:
        assert kb.stats().documents == 4 and len(kb.facts("Maria Keller")) > 0
    assert contents(killed) == contents(sample(tmp_path / "calm"))


def test_the_migration_changes_no_page_and_every_iri_still_leads_somewhere(tmp_path):
    folder = sample(tmp_path)
    with KnowledgeBase(folder, read_only=True) as kb:
        pages = {quad for quad in store_of(kb).oxigraph if "courier.example" in str(quad.graph_name)}
        things = [row["x"] for row in kb.query("SELECT ?x { ?x a om:Entity }")]
        assert len(kb.statements()) > 0 and not (folder / INDEX_FILE).exists()
    with KnowledgeBase(folder) as kb:
        assert pages <= set(store_of(kb).oxigraph) and kb.query("ASK { ?old om:mergedInto ?new }")
        assert all(kb.query(f"ASK {{ {thing} om:mergedInto?/rdfs:label [] }}") for thing in things)
        assert not kb.changes()


def test_an_index_that_is_ahead_of_the_store_is_brought_back(tmp_path):
    newsroom(FIRST, folder=tmp_path).close()
    before = contents(tmp_path)
    kill_after("prepare", tmp_path, "add")
    assert contents(tmp_path) == before
    with Store(tmp_path) as store:
        store.replace(SECOND)
        assert rows(store, "?x om:worksFor []") == ["Bob Tate"]


def test_a_lost_index_is_made_again_and_a_backup_has_its_own(tmp_path):
    with newsroom(FIRST, SECOND, folder=tmp_path / "kb") as store:
        store.backup(tmp_path / "copy")
    before = contents(tmp_path / "kb")
    for path in (tmp_path / "kb").glob(f"{INDEX_FILE}*"):
        path.unlink()
    for folder in (tmp_path / "kb", tmp_path / "copy"):
        assert contents(folder) == before
        with Store(folder) as store:
            store.replace(dict.fromkeys(SECOND, ()))
            assert rows(store, "?x om:worksFor []") == ["Ann Marsh"]


def test_an_export_is_fused_again_when_it_is_loaded(tmp_path):
    with newsroom(FIRST, SECOND, folder=tmp_path / "kb") as store:
        before = state(store)
    with KnowledgeBase(tmp_path / "kb", read_only=True) as kb, KnowledgeBase() as rebuilt:
        kb.export(tmp_path / "all.nq")
        rebuilt.load(tmp_path / "all.nq")
        assert state(store_of(rebuilt)) == before


@pytest.mark.parametrize("read_only", [True, False])
def test_an_older_iri_scheme_is_refused_untouched(tmp_path, read_only):
    folder = sample(tmp_path)
    (folder / "knowledge-base.json").write_text(json.dumps({"format": 1, "iri_scheme": 0}))
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    with pytest.raises(OntomillError, match="IRI scheme 0"):
        KnowledgeBase(folder, read_only=read_only)
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


def test_format_2_opens_with_its_decisions_and_its_history(tmp_path):
    """The sample is four invented pages and one correction. Never make it again."""
    with KnowledgeBase(sample(tmp_path, 2)) as kb:
        assert [row["subject"] for row in kb.facts()] == ["Bob Tate"]
        assert [(row["class"], row["sources"]) for row in kb.events()] == [("arrest", "2")] * 2
        assert [row["what"][:9] for row in kb.changes() if row["change"] == "ended"] == ["Ann Marsh"]
        kb.forget("https://news.example/b")
        assert rows(store_of(kb), "?x om:worksFor []") == ["Ann Marsh"]
