"""The writer's memory of the default graph. Each batch asks hundreds of things about a page's few subjects."""

from collections.abc import Iterable
from itertools import islice

import pyoxigraph as ox

from ontomill.fusion.recent import Recent
from ontomill.kb.reasoner.graphs import stored_quads
from ontomill.kb.store.terms import Term, Triple, to_triple

_MOST_TRIPLES = 200  # of one subject: the store is asked about a larger one
_MOST_SUBJECTS = 50_000


class Subjects:
    def __init__(self) -> None:
        self._triples: Recent[Term, set[Triple] | None] = Recent()

    def triples_of(self, store: ox.Store, subject: Term) -> set[Triple] | None:
        """All of them, or None if they are many."""
        try:
            return self._triples[subject]
        except KeyError:
            quads = list(islice(stored_quads(store, (subject, None, None), ox.DefaultGraph()), _MOST_TRIPLES))
            found = {to_triple(quad.triple) for quad in quads} if len(quads) < _MOST_TRIPLES else None
            self._triples.keep_latest(_MOST_SUBJECTS)
            self._triples[subject] = found
            return found

    def follow(self, gained: Iterable[Triple], lost: Iterable[Triple]) -> None:
        if not self._triples:
            return
        known = self._triples.get
        for triple in lost:
            if own := known(triple[0]):
                own.discard(triple)
        for triple in gained:
            if (own := known(triple[0])) is not None:
                own.add(triple)
                if len(own) >= _MOST_TRIPLES:
                    self._triples[triple[0]] = None
