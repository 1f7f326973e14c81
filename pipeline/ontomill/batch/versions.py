"""Which version of each document the knowledge base holds, and which it should."""

from dataclasses import dataclass

from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import iri_term, named, text_of
from ontomill.mapping.terms import text_literal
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
        if not (fingerprint := self._note(document, "fingerprint")):
            return None
        configuration, fetched, cut = (self._note(document, name) for name in ("configuration", "fetched", "truncated"))
        return Version(fingerprint, configuration, fetched, not cut)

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
        graphs = map(text_of, self._store.graphs_with((None, named("ev:address"), str(text_literal(address)))))
        return [graph for graph in graphs if graph not in self._claims]

    def _note(self, document: str, name: str) -> str:
        notes = self._store.match((None, named(f"ev:{name}"), None), iri_term(document))
        return next((text_of(note) for _, _, note in notes), "")
