"""Which version of each document the knowledge base holds, and which it should."""

from dataclasses import dataclass

import pyoxigraph as ox

from ontomill.kb.store.store import Store
from ontomill.mapping.terms import node, text_literal
from ontomill.model.vocabulary import EV
from ontomill.stages.outcomes import Task


@dataclass(frozen=True, slots=True)
class Version:
    fingerprint: str
    configuration: str
    fetched: str
    is_whole: bool


class Versions:
    """Within a run the highest rank wins, whatever the order. Between runs the new one does, unless fetched earlier."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._claims: dict[str, tuple[tuple[bool, str, bool, str, str], str]] = {}  # document to rank and configuration

    def held(self, document: str) -> Version | None:
        """The version that this run has chosen so far, or else the stored one."""
        if claim := self._claims.get(document):
            (is_whole, fetched, _, _, fingerprint), configuration = claim
            return Version(fingerprint, configuration, fetched, is_whole)
        fingerprint, configuration, fetched, truncated = (
            self._note(document, name) for name in ("fingerprint", "configuration", "fetched", "truncated")
        )
        return Version(fingerprint, configuration, fetched, not truncated) if fingerprint else None

    def is_claimed(self, document: str) -> bool:
        return document in self._claims

    def loses(self, task: Task, document: str) -> bool:
        if claim := self._claims.get(document):
            return task.rank <= claim[0]
        held = self.held(document)
        if held and held.is_whole == bool(task.page.truncated):  # A part never replaces a whole, and always gives way.
            return held.is_whole
        return bool(held and held.fingerprint != task.fingerprint and "" < (task.page.fetched or "") < held.fetched)

    def claim(self, task: Task, document: str, configuration: str) -> None:
        self._claims[document] = (task.rank, configuration)

    def left_behind(self, address: str) -> list[str]:
        """Documents that an earlier run made of the page at `address`, which now declares another URL."""
        quads = self._store.oxigraph.quads_for_pattern(None, node(EV + "address"), text_literal(address))
        graphs = [quad.graph_name for quad in quads]
        return [graph.value for graph in graphs if isinstance(graph, ox.NamedNode) and graph.value not in self._claims]

    def _note(self, document: str, name: str) -> str:
        for quad in self._store.oxigraph.quads_for_pattern(None, node(EV + name), None, node(document)):
            if isinstance(quad.object, ox.Literal):
                return quad.object.value
        return ""
