import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from ontomill import InputError, OntomillError
from ontomill.kb.exchange.push import Pushed, push
from ontomill.kb.store.store import Store
from tests.kb.building import closure, document


@pytest.fixture
def server():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [Path(sys.executable).with_name("oxigraph"), "serve", "--bind", address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "Listening" in process.stderr.readline()
            yield f"http://{address}"
        finally:
            process.kill()


def sizes(server):
    query = "SELECT ?g (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g"
    rows = httpx.get(f"{server}/query", params={"query": query}).json()["results"]["bindings"]
    return {row["g"]["value"]: int(row["n"]["value"]) for row in rows}


def test_sends_only_what_changed(news_folder, server):
    url = f"{server}/store"
    httpx.put(
        url, params={"graph": "urn:theirs"}, content="<urn:a> <urn:b> 1 .", headers={"Content-Type": "text/turtle"}
    )
    assert push(news_folder, url) == Pushed(new=5)  # three pages, the ontologies and what fusion adds
    with Store(news_folder) as store:
        pages = document("move", {"Nothing.": None}) | document("a?b=1&c=%20", {"New.": None})
        store.replace({**pages, "https://news.example/looms": []})
        local = {graph[1:-1]: len(list(store.match((None, None, None), graph))) for graph in store.graphs()}
    with pytest.raises(OntomillError, match="404"):
        push(news_folder, f"{server}/elsewhere")
    assert push(news_folder, url) == Pushed(new=1, changed=2, withdrawn=1, unchanged=2)
    assert sizes(server) == {**local, "urn:theirs": 1}
    assert push(news_folder, url) == Pushed(unchanged=5)
    assert push(news_folder, url, everything=True) == Pushed(changed=5)


def test_a_refusal_names_no_password(news_folder, local_site):
    url = local_site({}).url.replace("//", "//ann:secret@")
    with pytest.raises(OntomillError, match="501") as refusal:
        push(news_folder, url)
    assert "secret" not in str(refusal.value)
    assert all(b"secret" not in path.read_bytes() for path in news_folder.glob("pushed*"))
    with pytest.raises(InputError, match="must be a URL"):
        push(news_folder, "store")


@pytest.mark.parametrize("is_occupied", [False, True])
def test_the_fused_graph_stays_equal_and_replaces_nothing_of_theirs(news_folder, server, is_occupied):
    url, theirs = f"{server}/store", "<urn:a> <urn:b> <urn:c> .\n"

    def held(graph):
        return set(httpx.get(f"{url}?{graph}", headers={"Accept": "application/n-triples"}).text.splitlines())

    if is_occupied:
        httpx.put(f"{url}?default", content=theirs, headers={"Content-Type": "application/n-triples"})
    for change in ({}, {"https://news.example/move": []}):
        with Store(news_folder) as store:
            store.replace(change)
            local = {f"{' '.join(triple)} ." for triple in closure(store)}
        assert push(news_folder, url).fused == "replaced"
        remote = held("graph=urn:ontomill:fused" if is_occupied else "default")
        assert len(remote) == len(local) and {line for line in local if "_:" not in line} <= remote
    assert push(news_folder, url).fused == "unchanged"
    assert not is_occupied or held("default") == {theirs.strip()}
