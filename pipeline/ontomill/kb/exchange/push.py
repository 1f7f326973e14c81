"""Mirrors the named graphs and the fused graph to a SPARQL 1.1 Graph Store, sending only those that changed."""

import hashlib
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import httpx
import pyoxigraph as ox

from ontomill.formats.databases import close_database, open_database
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import text_of, to_lines
from ontomill.model.errors import InputError, OntomillError

_RECORD = "pushed-1.sqlite"  # in the knowledge base's folder: what each endpoint was last sent
_TIMEOUT_SECONDS = 120
_WHOLE_GRAPH_SECONDS = 3600
_UNKNOWN = ""  # the digest of a graph whose sending began, and may or may not have ended
DEFAULT = "default"  # stands for the default graph, since no IRI can be spelt so
FUSED_GRAPH = "urn:ontomill:fused"  # where the other store's default graph is not ours to replace


@dataclass(frozen=True)
class Pushed:
    new: int = 0
    changed: int = 0
    withdrawn: int = 0
    unchanged: int = 0
    fused: str = field(default="unchanged", compare=False)  # or "replaced"
    fused_in: str = field(default="", compare=False)


def push(folder: Path, url: str, token: str | None = None, everything: bool = False) -> Pushed:
    """Only graphs that were pushed from this folder are ever deleted. An interrupted push goes on where it stopped."""
    endpoint = _Endpoint(url, token)
    counts: Counter[str] = Counter()
    with closing(endpoint), Store(folder, read_only=True) as store, closing(_Record(folder, endpoint.name)) as record:
        sent = record.digests()
        target = next((one for one in (DEFAULT, FUSED_GRAPH) if one in sent), None)
        target = target or (DEFAULT if endpoint.has_empty_default_graph() else FUSED_GRAPH)
        fused_before = sent.pop(target, None)
        for graph in sorted(store.graphs()):
            body, iri = to_lines(store.match((None, None, None), graph)), text_of(graph)
            digest, before = hashlib.sha256(body).hexdigest(), sent.pop(iri, None)
            if digest == before and not everything:
                counts["unchanged"] += 1
                continue
            record.note(iri, _UNKNOWN)
            endpoint.send("PUT", iri, body)
            record.note(iri, digest)
            counts["changed" if before else "new"] += 1
        for iri in sent:
            record.note(iri, _UNKNOWN)
            endpoint.send("DELETE", iri)
            record.remove(iri)
        is_sent = _send_fused(store, endpoint, record, target, None if everything else fused_before)
    place = "the default graph" if target == DEFAULT else f"<{target}>"
    sizes = counts["new"], counts["changed"], len(sent), counts["unchanged"]
    return Pushed(*sizes, "replaced" if is_sent else "unchanged", place)


def _send_fused(store: Store, endpoint: "_Endpoint", record: "_Record", target: str, before: str | None) -> bool:
    """Whole, since the protocol cannot take single triples out of a graph."""
    with tempfile.TemporaryFile() as file:
        store.oxigraph.dump(file, ox.RdfFormat.N_TRIPLES, from_graph=ox.DefaultGraph())
        file.seek(0)
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        if digest != before:
            file.seek(0)
            record.note(target, _UNKNOWN)
            endpoint.send("PUT", target, file)
            record.note(target, digest)
    return digest != before


class _Endpoint:
    def __init__(self, url: str, token: str | None) -> None:
        try:
            self._url = httpx.URL(url)
        except httpx.InvalidURL:
            self._url = httpx.URL()
        if self._url.scheme not in ("http", "https") or not self._url.host:
            raise InputError("The Graph Store's address must be a URL, such as http://localhost:7878/store.")
        self.name = str(self._url.copy_with(username=None, password=None))
        headers = {"Content-Type": "application/n-triples"} | ({"Authorization": f"Bearer {token}"} if token else {})
        self._client = httpx.Client(headers=headers, timeout=_TIMEOUT_SECONDS)

    def has_empty_default_graph(self) -> bool:
        headers = {"Accept": "application/n-triples"}
        try:
            with self._client.stream("GET", self._url_of(DEFAULT), headers=headers) as response:
                return response.is_success and not any(map(bytes.strip, response.iter_bytes()))
        except httpx.HTTPError as error:
            raise OntomillError(f"{self.name} did not answer ({error}). Check its address.") from None

    def _url_of(self, graph: str) -> httpx.URL:
        if graph != DEFAULT:
            return self._url.copy_add_param("graph", graph)
        return self._url.copy_with(query=b"&".join(filter(None, (self._url.query, b"default"))))

    def send(self, method: str, graph: str, body: bytes | IO[bytes] | None = None) -> None:
        try:
            timeout = _TIMEOUT_SECONDS if isinstance(body, bytes | None) else _WHOLE_GRAPH_SECONDS
            response = self._client.request(method, self._url_of(graph), content=body, timeout=timeout)
        except httpx.HTTPError as error:
            raise OntomillError(f"{self.name} did not answer ({error}). Push again to go on from here.") from None
        if not response.is_success and (method, response.status_code) != ("DELETE", httpx.codes.NOT_FOUND):
            raise OntomillError(
                f"{self.name} answered {response.status_code} {response.reason_phrase} to {method} of <{graph}>. "
                "Check that this is the Graph Store's address, and that you may write to it."
            )

    def close(self) -> None:
        self._client.close()


class _Record:
    def __init__(self, folder: Path, endpoint: str) -> None:
        self._endpoint = endpoint
        self._path = folder / _RECORD
        self._database = open_database(self._path, "All is sent again; what was forgotten meanwhile is not withdrawn.")
        self._database.isolation_level = None
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS sent (endpoint, graph, digest, PRIMARY KEY (endpoint, graph))"
        )

    def digests(self) -> dict[str, str]:
        return dict(self._database.execute("SELECT graph, digest FROM sent WHERE endpoint = ?", (self._endpoint,)))

    def note(self, graph: str, digest: str) -> None:
        self._database.execute("INSERT OR REPLACE INTO sent VALUES (?, ?, ?)", (self._endpoint, graph, digest))

    def remove(self, graph: str) -> None:
        self._database.execute("DELETE FROM sent WHERE endpoint = ? AND graph = ?", (self._endpoint, graph))

    def close(self) -> None:
        close_database(self._database, self._path)
