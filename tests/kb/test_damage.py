"""A damaged knowledge base gives the right answers or says that it is damaged, and is never written over."""

import errno
import os
import random
import shutil
import tarfile
from pathlib import Path

import pytest

from ontomill import KnowledgeBase, OntomillError
from ontomill.kb.folder import copies
from ontomill.kb.store.store import Store
from tests.kb.building import NEWS, closure, turtle

pytestmark = pytest.mark.timeout(120)


def deleted(path, chance):
    path.unlink()


def cut(path, chance):
    os.truncate(path, chance.randrange(path.stat().st_size))


def overwritten(path, chance):
    """Keeping its time stamp, as a failing disk does."""
    status = path.stat()
    with path.open("rb+") as file:
        file.seek(place := chance.randrange(max(1, status.st_size - 4)))
        others = bytes(byte ^ 0x55 for byte in file.read(4))
        file.seek(place)
        file.write(others)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def answers(folder):
    with KnowledgeBase(folder, read_only=True) as kb:
        quads = kb.query("SELECT * { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } FILTER(?s != <urn:new>) }")
        return set(map(tuple, quads)), kb.stats().documents, kb.search_documents("profit"), kb.search_entities("kel")


def add_to(folder):
    with Store(folder) as store:
        store.replace({"urn:more": turtle("<urn:new> :p 1 .")})


def files_of(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix not in (".lock", ".sqlite-shm"))
    return {path: content for path in files if (content := path.read_bytes())}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole") / "kb"
    with Store(folder) as store:
        store.replace(NEWS)
    return folder, answers(folder)


@pytest.fixture
def kb(whole, tmp_path):
    """Opened once, so that its two copies share their tables as they do after a run."""
    Store(shutil.copytree(whole[0], tmp_path / "kb")).close()
    return tmp_path / "kb"


KINDS = [
    *(
        f"{copy}/{file}"
        for copy in ("checkpoints/*", "working")
        for file in ("*.sst", "MANIFEST*", "CURRENT", "*.json")
    ),
    *(
        "checkpoints/*/OPTIONS*",
        "knowledge-base.json",
        "pages.sqlite",
        "fusion-*.sqlite",
        "search-*.sqlite",
        ".search*.checksum",
    ),
]


@pytest.mark.parametrize("damage", [deleted, cut, overwritten])
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_file(whole, kb, tmp_path, kind, damage):
    chance = random.Random(kind + damage.__name__)
    damage(chance.choice(sorted(kb.glob(kind))), chance)
    before = files_of(kb)
    steps = [
        lambda: Store(kb, read_only=True, is_thorough=True).close(),
        lambda: KnowledgeBase(kb, read_only=True).backup(tmp_path / "copy"),
        lambda: add_to(kb),
    ]
    chance.shuffle(steps)
    if kind in ("knowledge-base.json", "pages.sqlite") or (
        kind.endswith(".sst") and damage is not deleted
    ):  # There is no second copy.
        for step in (*steps, lambda: answers(kb)):
            with pytest.raises(OntomillError, match="is damaged"):
                step()
        assert files_of(kb) == before and not (tmp_path / "copy").exists()
    else:
        for step in steps:
            step()
        assert answers(kb) == answers(tmp_path / "copy") == whole[1]


@pytest.mark.parametrize("gone", ["working/*", "checkpoints/*/*", "checkpoints"])
def test_the_other_copy_is_used_and_that_is_said(whole, kb, caplog, gone):
    for path in list(kb.glob(gone)):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert answers(kb) == whole[1]
    add_to(kb)
    assert answers(kb) == whole[1] and caplog.text.count("is damaged") == 1


def test_without_either_copy_it_is_not_empty(kb):
    for copy in ("working", "checkpoints"):
        shutil.rmtree(kb / copy)
    for read_only in (True, False):
        with pytest.raises(OntomillError, match=r"is damaged: .* is missing"):
            Store(kb, read_only)


@pytest.mark.parametrize("name", ["1 (copy)", "99", "²"])
def test_a_stray_folder_is_no_checkpoint(whole, kb, name):
    (kb / "checkpoints" / name).mkdir()
    assert answers(kb) == whole[1]
    add_to(kb)


def test_a_check_reads_what_an_opening_takes_on_trust(kb, monkeypatch):
    monkeypatch.setattr(copies, "ALWAYS_READ_BYTES", 0)
    table = max(kb.glob("checkpoints/*/*.sst"), key=lambda path: path.stat().st_size)
    overwritten(table, random.Random(1))
    assert not copies.Copy(table.parent).flaw()
    with pytest.raises(OntomillError, match=f"{table.name} is not as it was written"):
        Store(kb, read_only=True, is_thorough=True)
    table.touch()
    assert copies.Copy(table.parent).flaw() == f"{table} is not as it was written"


@pytest.mark.parametrize("gone", ["working", "checkpoints"])
def test_format_1_has_its_second_copy_too(tmp_path, gone):
    with tarfile.open(Path(__file__).parents[1] / "formats/knowledge-base-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    kb = tmp_path / "kb"
    shutil.rmtree(kb / "working", ignore_errors=True)
    shutil.copytree(max(kb.glob("checkpoints/*")), kb / "working")
    size = len(closure(Store(kb, read_only=True)))
    for path in list((kb / gone).iterdir()):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert len(closure(Store(kb, read_only=True))) >= size > 1000
    add_to(kb)
    assert len(closure(Store(kb, read_only=True))) > size


def test_a_backup_that_fails_can_be_tried_again(whole, kb, tmp_path, monkeypatch):
    def fill_the_disk(source, target):
        (target / source.name).write_bytes(b"half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with KnowledgeBase(kb, read_only=True) as opened:
        with (
            monkeypatch.context() as patch,
            pytest.raises(OntomillError, match=r"copy could not be written \(No space"),
        ):
            patch.setattr(shutil, "copy2", fill_the_disk)
            opened.backup(tmp_path / "copy")
        with monkeypatch.context() as patch, pytest.raises(OntomillError, match="The copy is not as it was written"):
            patch.setattr(shutil, "copy2", lambda source, target: shutil.copyfile(source, target / source.name.lower()))
            opened.backup(tmp_path / "copy")
        opened.backup(tmp_path / "copy")
    assert answers(tmp_path / "copy") == whole[1]


def test_a_store_that_is_held_past_its_closing_is_not_taken_for_damaged(whole, kb, caplog):
    with Store(kb) as store:
        store.replace({"urn:more": turtle("<urn:new> :p 1 .")})
        held = store.oxigraph
    held.optimize()
    del held
    add_to(kb)
    assert answers(kb) == whole[1] and not caplog.text
