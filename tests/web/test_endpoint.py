import socket
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import psutil
import pyoxigraph as ox
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib.plugins.stores.sparqlstore import SPARQLStore

from ontomill.kb.store.store import Store
from ontomill.web.querying import answers, pool
from ontomill.web.querying.negotiation import negotiate
from ontomill.web.refusals import Refusal
from tests.web.conftest import client_for

FORM = {"content-type": "application/x-www-form-urlencoded"}
DIRECT = {"content-type": "application/sparql-query"}
NUMBERS = "VALUES ?{} {{ 0 1 2 3 4 5 6 7 8 9 }}"
ENDLESS = "SELECT (COUNT(*) AS ?n) {{ {} }}".format(" ".join(map(NUMBERS.format, "abcdefghijklm")))


def triple(name, text):
    return ox.Triple(ox.NamedNode(f"urn:{name}"), ox.NamedNode("urn:says"), ox.Literal(text))


def write_graphs(kb):
    with Store(kb) as store:
        shared = triple("all", "shared")
        store.replace({f"urn:graph:{name}": [triple(name, f"é {name}"), shared] for name in ("one", "two", "three")})


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("endpoint")
    write_graphs(folder / "kb")
    with client_for(folder / "kb", folder) as client:
        yield client


def values(response):
    assert response.status_code == 200, response.text
    return sorted(cell["value"] for row in response.json()["results"]["bindings"] for cell in row.values())


@pytest.fixture(params=["get", "form", "direct"])
def ask(request, client):
    def send(query, **dataset):
        dataset = {name.replace("_", "-"): graphs for name, graphs in dataset.items()}
        if request.param == "get":
            return client.get("/sparql", params={"query": query, **dataset})
        if request.param == "form":
            return client.post("/sparql", data={"query": query, **dataset})
        return client.post("/sparql/", params=dataset, content=query, headers=DIRECT)

    return send


def test_each_way_of_asking_keeps_non_ascii_text(ask):
    assert values(ask('SELECT ?s { ?s ?p "é two" }')) == ["urn:two"]


def test_default_graphs_are_merged(ask):
    found = ask("SELECT ?s { ?s ?p ?o }", default_graph_uri=["urn:graph:one", "urn:graph:two"])
    assert values(found) == ["urn:all", "urn:one", "urn:two"]


def test_the_protocols_dataset_replaces_that_of_the_query(ask):
    query = "SELECT DISTINCT ?g ?s FROM <urn:graph:three> { { GRAPH ?g { ?x ?p ?o } } UNION { ?s ?p ?o } }"
    assert values(ask(query)) == ["urn:all", "urn:three"]
    assert values(ask(query, named_graph_uri="urn:graph:one")) == ["urn:graph:one"]
    both = ask(query, named_graph_uri="urn:graph:one", default_graph_uri="urn:graph:two")
    assert values(both) == ["urn:all", "urn:graph:one", "urn:two"]


@pytest.mark.parametrize(
    ("query", "accept", "media_type", "start"),
    [
        ("ASK {}", "", "application/sparql-results+json", '{"head"'),
        ("ASK {}", "application/sparql-results+xml, application/rdf+xml", "application/sparql-results+xml", "<?xml"),
        ("SELECT (1 AS ?n) {}", "application/json;q=0.5, text/csv", "text/csv", "n\r\n1"),
        ("SELECT (1 AS ?n) {}", "text/*, text/csv;q=0", "text/tab-separated-values", "?n\n1"),
        ("DESCRIBE <urn:one>", "*/*", "text/turtle", "@prefix"),
        ("CONSTRUCT { <s> <p> 1 } {}", "application/n-triples", "application/n-triples", "<http://127.0.0.1:8000/s>"),
        ("DESCRIBE <urn:one>", "application/json", "application/ld+json", "[{"),
    ],
)
def test_content_negotiation(client, query, accept, media_type, start):
    response = client.get("/sparql", params={"query": query}, headers={"accept": accept})
    assert response.headers["content-type"].partition(";")[0] == media_type
    assert response.text.startswith(start)


@given(st.text(alphabet="tex/csv*;q=0.1, n", max_size=30))
def test_any_accept_header_gives_an_offered_type_or_none(accept):
    assert negotiate(accept, ["text/csv", "text/turtle"]) in ("text/csv", "text/turtle", None)


@pytest.mark.parametrize(
    ("method", "request_parts", "status", "cause"),
    [
        ("PUT", {"params": {"query": "ASK {}"}}, 405, "Not Allowed"),
        ("GET", {"params": {"query": ["ASK {}", "ASK {}"]}}, 400, "2 'query' parameters"),
        ("GET", {"params": {"query": "ASK {"}}, 400, "line 1"),
        ("GET", {"params": {"query": "ASK {}", "default-graph-uri": "no iri"}}, 400, "cannot name a graph"),
        ("GET", {"params": {"query": "ASK {}"}, "headers": {"accept": "image/png"}}, 406, "text/csv"),
        ("POST", {"content": "ASK {}"}, 415, "application/sparql-query"),
        ("POST", {"content": "ASK {}", "headers": {"content-type": "text/plain"}}, 415, "application/sparql-query"),
        ("POST", {"content": "ASK {}".encode("utf-16"), "headers": DIRECT}, 400, "UTF-8"),
        ("POST", {"content": "query=%FF", "headers": FORM}, 400, "UTF-8"),
        ("POST", {"content": "", "headers": FORM}, 400, "0 'query' parameters"),
        ("POST", {"content": "#" * (5 << 20), "headers": DIRECT}, 413, ""),
        ("POST", {"data": {"update": "DROP ALL"}}, 403, "read-only"),
        ("POST", {"content": "DROP ALL", "headers": {"content-type": "application/sparql-update"}}, 403, "read-only"),
        ("POST", {"data": {"query": "DROP ALL"}}, 400, "updates are not accepted"),
    ],
)
def test_bad_requests_are_refused_with_their_cause(client, method, request_parts, status, cause):
    response = client.request(method, "/sparql", **request_parts)
    assert (response.status_code, cause in response.text) == (status, True), response.text
    assert len(values(client.get("/sparql", params={"query": "SELECT ?s { ?s <urn:says> ?o }"}))) == 4


def test_no_query_opens_a_connection(client, local_site):
    other = local_site({})
    for query in ("SELECT * {{ SERVICE <{}> {{}} }}", "ASK {{ sErViCe#\nSILENT<{}>{{}} }}", "LOAD <{}>"):
        assert client.post("/sparql", data={"query": query.format(other.url)}).status_code == 400
        assert client.get("/query", params={"query": query.format(other.url)}).status_code == 400
    assert values(client.get("/sparql", params={"query": f"SELECT * FROM <{other.url}> {{ ?s ?p ?o }}"})) == []
    assert other.asked == []


def test_with_no_query_it_describes_itself_or_opens_the_editor(client):
    description = rdflib.Graph().parse(data=client.get("/sparql").text, format="turtle")
    assert rdflib.URIRef("http://127.0.0.1:8000/sparql") in description.objects()
    assert client.get("/sparql", headers={"accept": "text/html"}).url.path == "/query"


def test_an_endless_query_is_stopped_while_others_are_answered(open_client):
    client = open_client(query_timeout=1)
    before = set(psutil.Process().children())
    with ThreadPoolExecutor() as threads:
        endless = threads.submit(client.get, "/sparql", params={"query": ENDLESS})
        assert client.get("/sparql", params={"query": "ASK {}"}).json()["boolean"]
    assert (endless.result().status_code, "stopped after 1 s" in endless.result().text) == (503, True)
    assert client.get("/sparql", params={"query": "ASK {}"}).json()["boolean"]
    time.sleep(0.1)
    assert all(child.status() != psutil.STATUS_RUNNING for child in set(psutil.Process().children()) - before)


def test_a_query_that_takes_too_much_memory_is_stopped(open_client, monkeypatch):
    monkeypatch.setattr(pool, "MAX_QUERY_MEMORY_BYTES", 1 << 20)
    assert "of memory" in open_client().get("/sparql", params={"query": ENDLESS}).text


def test_a_query_that_overflows_the_parsers_stack_leaves_the_server_up(client):
    assert client.post("/sparql", data={"query": "ASK " + "{" * 100_000}).status_code >= 400
    assert client.get("/sparql", params={"query": "ASK {}"}).json()["boolean"]


def test_a_result_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(answers, "MAX_RESULT_BYTES", 1000)
    query = answers.Query(ENDLESS.replace("(COUNT(*) AS ?n)", "*"))
    for work in (partial(answers.negotiated, query, ""), partial(answers.spreadsheet, query, False)):
        with pytest.raises(Refusal, match="Add a LIMIT"):
            work(Store(None))


def test_a_running_writers_documents_appear_without_a_restart(open_client, tmp_path):
    client = open_client()
    with Store(tmp_path / "kb") as writer:
        for names in (["urn:first"], ["urn:first", "urn:second"]):
            writer.replace({names[-1]: [triple(names[-1].removeprefix("urn:"), "hello")]})
            writer.checkpoint()
            assert values(client.get("/sparql", params={"query": "SELECT ?s { ?s <urn:says> ?o }"})) == names
            assert "hello" in client.get("/entity", params={"iri": names[-1]}).text


def test_rdflib_queries_the_command(serve, tmp_path):
    write_graphs(tmp_path / "kb")
    url = serve("--kb", "kb", cwd=tmp_path)
    long_query = f"SELECT ?s {{ ?s <urn:says> ?o }} #{'-' * 100_000}"
    for method in ("GET", "POST", "POST_FORM"):
        graph = rdflib.Graph(SPARQLStore(f"{url}/sparql", method=method, context_aware=False))
        assert len(graph.query(long_query)) == 4


def test_the_command_explains_a_busy_port_and_a_wrong_folder(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in cli("serve", "--kb", "kb", "--port", taken.getsockname()[1], status=1).stderr
    (tmp_path / "notes").mkdir()
    assert "is not a knowledge base" in cli("serve", "--kb", "notes", status=2).stderr


def test_a_query_whose_client_has_gone_gives_up_its_place(serve, tmp_path):
    url = serve("--kb", "kb", "--query-timeout", 3600, cwd=tmp_path)

    def abandon(path):
        with pytest.raises(httpx.ReadTimeout):
            httpx.get(url + path, params={"query": ENDLESS, "format": "csv"}, timeout=1)

    with ThreadPoolExecutor(pool.MAX_PARALLEL_QUERIES + 2) as clients:
        list(clients.map(abandon, ["/sparql"] * pool.MAX_PARALLEL_QUERIES + ["/query", "/_/download"]))
    assert httpx.get(f"{url}/sparql", params={"query": "ASK {}"}, timeout=120).json()["boolean"]
