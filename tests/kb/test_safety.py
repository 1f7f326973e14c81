import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ontomill import InputError, KnowledgeBase, OntomillError
from ontomill.kb.store import storage
from ontomill.kb.store.store import Store
from tests.kb.building import closure, holds, store_of, turtle

AXIOM = ":p rdfs:subPropertyOf :q . :q rdfs:range [ a owl:Class ] ."


def numbered(generation, size=20):
    return turtle(" ".join(f":s{number} :p :g{generation} ." for number in range(size)))


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_second_writer_is_told_to_wait(tmp_path):
    with Store(tmp_path), pytest.raises(OntomillError, match="being written by another process"):
        Store(tmp_path)
    Store(tmp_path).close()


def test_a_reader_keeps_its_checkpoint_while_the_writer_moves_on(tmp_path):
    with Store(tmp_path) as writer:
        writer.replace({"urn:g": numbered(0)})
        assert not closure(Store(tmp_path, read_only=True))
        writer.checkpoint()
        with Store(tmp_path, read_only=True) as reader:
            assert not reader.is_outdated()
            for generation in range(1, 5):
                writer.replace({"urn:g": numbered(generation)})
                writer.checkpoint()
            assert reader.is_outdated() and len(closure(reader)) == 20 and holds(reader, ":s1 :p :g0")
            assert (tmp_path / "checkpoints/1").exists() and not (tmp_path / "checkpoints/2").exists()
            with pytest.raises(OntomillError, match="read-only"):
                reader.replace({"urn:g": []})
        writer.replace({"urn:g": []})
    assert not (tmp_path / "checkpoints/1").exists()


def test_a_backup_beside_a_writer_is_whole_and_independent(tmp_path):
    with Store(tmp_path / "kb") as writer:
        writer.replace({"urn:g": numbered(0)})
        writer.checkpoint()
        writer.replace({"urn:g": numbered(1)})
        with KnowledgeBase(tmp_path / "kb", read_only=True) as reader:
            reader.backup(tmp_path / "copy")
            with pytest.raises(InputError, match="already exists"):
                reader.backup(tmp_path / "copy")
    assert all(path.stat().st_nlink == 1 for path in files_of(tmp_path / "copy"))
    with Store(tmp_path / "copy") as copy:
        copy.replace({"urn:axioms": turtle(AXIOM)})
        assert holds(copy, ":s1 :q :g0") and not holds(copy, "?s ?p :g1")


@pytest.mark.parametrize("version", ["format", "iri_scheme"])
@pytest.mark.parametrize("read_only", [True, False])
def test_a_newer_format_is_refused_untouched(tmp_path, version, read_only):
    Store(tmp_path).close()
    manifest = tmp_path / "knowledge-base.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), version: 99}))
    before = files_of(tmp_path)
    with pytest.raises(OntomillError, match="newer ontomill"):
        Store(tmp_path, read_only)
    assert files_of(tmp_path) == before


def test_a_knowledge_base_that_is_dropped_is_closed(tmp_path):
    (tmp_path / "a.nt").write_text("<urn:a> <urn:b> <urn:c> .")
    KnowledgeBase(tmp_path / "kb").load(tmp_path / "a.nt")
    assert not (tmp_path / "kb/unpublished").exists()
    assert KnowledgeBase(tmp_path / "kb").query("ASK { <urn:a> ?p ?o }")


def test_another_folder_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    for folder, read_only in ((tmp_path, False), (tmp_path, True), (tmp_path / "missing", True)):
        with pytest.raises(InputError, match="not a knowledge base"):
            Store(folder, read_only)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_bulk_write_equals_a_transaction(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "BULK_QUADS", 0)
    in_memory = Store(None)
    with Store(tmp_path) as in_bulk:
        for change in ({"urn:a": turtle(AXIOM), "urn:g": numbered(0)}, {"urn:g": numbered(1)}, {"urn:a": []}):
            in_bulk.replace(change)
            in_memory.replace(change)
            assert set(in_bulk.oxigraph) == set(in_memory.oxigraph)
            assert set(in_bulk.oxigraph.named_graphs()) == set(in_memory.oxigraph.named_graphs())


WRITER = """
import itertools, resource, signal, sys
from pathlib import Path
from ontomill.kb.store import storage as module
from ontomill.kb.store.store import Store
from tests.kb.building import turtle

folder, module.BULK_QUADS, most_bytes = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
with Store(folder) as store:
    store.replace({"urn:axioms": turtle(":p rdfs:subPropertyOf :q .")})
    store.checkpoint()
    if most_bytes:
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
    for generation in itertools.count():
        store.replace({"urn:g": turtle(" ".join(f":s{number} :p :g{generation} ." for number in range(500)))})
        print(generation, flush=True)
"""


def start_writer(folder, bulk_quads, most_bytes=0):
    command = [sys.executable, "-c", WRITER, folder, str(bulk_quads), str(most_bytes)]
    root = Path(__file__).parents[2]
    return subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def assert_whole(folder):
    for read_only in (True, False, True):
        with Store(folder, read_only) as store:
            stated = " ".join(f"{quad.triple} ." for quad in store.oxigraph if str(quad.graph_name).startswith("<"))
            assert len(closure(store)) in (1, 1001)
            assert closure(store) == closure(store_of(stated))


@pytest.mark.parametrize("bulk_quads", [10**6, 100])
def test_a_kill_tears_nothing(tmp_path, bulk_quads):
    for delay in (0.02, 0.07):
        with start_writer(tmp_path, bulk_quads) as writer:
            assert writer.stdout.readline()
            time.sleep(delay)
            writer.kill()
        with Store(tmp_path, read_only=True) as reader:
            assert holds(reader, ":s1 :q ?generation")
        assert_whole(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize(("bulk_quads", "most_bytes"), [(10**6, 1_000_000), (100, 50_000)])
def test_a_full_disk_tears_nothing(tmp_path, bulk_quads, most_bytes):
    with start_writer(tmp_path, bulk_quads, most_bytes) as writer:
        assert "Free some disk space" in writer.communicate()[1]
    assert_whole(tmp_path)
