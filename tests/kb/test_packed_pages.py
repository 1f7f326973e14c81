"""Packed pages on disk: beside a store in memory, beside readers, after kills and damage, and from earlier formats."""

import json
import random
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from ontomill import KnowledgeBase, OntomillError
from ontomill.cli.app import app
from ontomill.kb.exchange.packing import pack_pages, unpack_pages
from ontomill.kb.knowledge_base import store_of
from ontomill.kb.pages.keeping import PAGES_FILE
from ontomill.kb.store.store import Store
from ontomill.kb.store.tally import recount
from tests.fusion.newsroom import newsroom, ontology, state
from tests.fusion.test_properties import CORRECTIONS, random_page
from tests.fusion.test_storing import FIRST, ROOT, SECOND, sample
from tests.kb.building import turtle

EVIDENCE = "SELECT ?g ?s ?text { GRAPH ?g { [] rdf:subject ?s ; oa:exact ?text } }"
KILLED = """
import os, sys
from pathlib import Path
from ontomill.kb.folder.folder import Folder
from ontomill.kb.store.store import Store
from tests.fusion.test_storing import FIRST, SECOND

store = Store(Path(sys.argv[1]))
Folder.publish = lambda *arguments: os._exit(9)
store.replace(dict.fromkeys(FIRST, ()) | SECOND)
"""


def random_change(chance):
    change = {}
    for name in chance.sample(range(10), chance.randint(1, 3)):
        [(url, triples)] = random_page(name, chance).items()
        as_loaded = [triple for triple in triples if "bookkeeping" not in str(triple.subject)]
        change[url] = chance.choice([triples] * 5 + [(), as_loaded])
    return change | (ontology(**chance.choice(CORRECTIONS)) if chance.random() < 0.1 else {})


@pytest.mark.parametrize("seed", range(4))
def test_any_changes_give_the_quads_and_counts_of_a_store_in_memory(tmp_path, seed):
    chance, stored, in_memory = random.Random(seed), newsroom(folder=tmp_path), newsroom()
    for step in range(1, 21):
        change = random_change(chance)
        stored.replace(change)
        in_memory.replace(change)
        if chance.random() < 0.15:
            chance.choice([pack_pages, unpack_pages])(stored)
        if step % 10 == 0:
            stored.close()
            stored = Store(tmp_path)
            assert state(stored) == state(in_memory)
            assert stored.tally == recount(stored, stored.fusing.counted_in) == in_memory.tally
    stored.close()


def test_a_reader_keeps_its_pages_and_they_go_once_it_has(tmp_path):
    with newsroom(FIRST, folder=tmp_path / "kb") as writer:
        before = state(writer)
        with Store(tmp_path / "kb", read_only=True) as reader:
            writer.replace(dict.fromkeys(FIRST, ()) | SECOND)
            assert state(reader) == before != state(writer)
            reader.backup(tmp_path / "copy")
        writer.replace(dict.fromkeys(SECOND, ()))
        assert writer.shelf.database.execute("SELECT count(*) FROM content").fetchone() == (0,)
    with Store(tmp_path / "copy") as copy:
        assert state(copy) == before


def test_pages_of_a_checkpoint_that_never_came_are_taken_back(tmp_path):
    with newsroom(FIRST, folder=tmp_path) as store:
        before = state(store), store.tally
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path], cwd=ROOT).returncode == 9
    with Store(tmp_path) as store:
        assert (state(store), store.tally) == before
        store.replace({"urn:more": turtle(":a :p 1 .")})
    with Store(tmp_path, read_only=True) as store:
        assert list(store.shelf.graphs()) == [f"<{url}>" for url in FIRST]


def test_pages_from_an_earlier_copy_are_not_taken_for_all(tmp_path):
    newsroom(FIRST, folder=tmp_path / "kb").close()
    shutil.copytree(tmp_path / "kb", tmp_path / "earlier")
    newsroom(SECOND, folder=tmp_path / "kb").close()
    for path in (tmp_path / "earlier").glob(f"*{PAGES_FILE}*"):
        shutil.copy2(path, tmp_path / "kb")
    for read_only in (True, False):
        with pytest.raises(OntomillError, match="is of an earlier checkpoint"):
            Store(tmp_path / "kb", read_only)


def test_what_a_killed_query_left_is_removed(tmp_path):
    newsroom(FIRST, folder=tmp_path).close()
    (tmp_path / "scratch/left/store").mkdir(parents=True)
    with KnowledgeBase(tmp_path, read_only=True) as reader:
        assert reader.query(EVIDENCE)
        Store(tmp_path).close()
        [in_use] = tmp_path.glob("scratch/*/")
        assert in_use.name != "left"


def contents(folder):
    with KnowledgeBase(folder, read_only=True) as kb:
        tables = [sorted(map(str, table)) for table in (kb.facts(everything=True), kb.events(), kb.changes())]
        return state(store_of(kb)), set(map(tuple, kb.query(EVIDENCE))), kb.stats(), tables


@pytest.mark.parametrize("version", [1, 2])
def test_an_earlier_format_stays_unpacked_until_asked_and_loses_nothing(tmp_path, version):
    folder = sample(tmp_path, version)
    untouched = contents(folder)
    with Store(folder) as store:
        assert not store.shelf.is_packing
    before = contents(folder)
    assert json.loads((folder / "knowledge-base.json").read_text())["format"] == 3
    assert before[1] and (version == 1 or before == untouched)  # Format 1 has been fused meanwhile.
    for command, packed in (("pack", 4), ("unpack", 0)):
        assert CliRunner().invoke(app, [command, "--kb", str(folder)]).output == f"pages {command}ed: 4\n"
        assert contents(folder) == before
        with Store(folder, read_only=True) as store:
            assert len(list(store.shelf.graphs())) == packed


def test_format_3_opens_and_its_keys_still_find_its_pages(tmp_path):
    """The sample is four invented pages, packed. Never make it again."""
    with KnowledgeBase(sample(tmp_path, 3)) as kb:
        store = store_of(kb)
        assert len(list(store.shelf.graphs())) == 4 and store.tally == recount(store, store.fusing.counted_in)
        assert [(row["class"], row["sources"]) for row in kb.events()] == [("arrest", "2")] * 2
        [proof] = kb.explain("Cy Young", "a", "person")
        assert proof.source_count == 2 and kb.query("ASK { GRAPH ?g { [] rdfs:label 'Ann Marsh' } }")
        for name in ("a", "2023"):
            kb.forget(f"https://news.example/{name}")
        assert [row["subject"] for row in kb.facts()] == ["Ann Marsh"] and len(kb.events()) == 1
