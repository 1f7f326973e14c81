"""What replacing some graphs means for the store."""

from dataclasses import dataclass, field

from ontomill.kb.pages.packing import Packed
from ontomill.kb.store.lookups import Lookups
from ontomill.kb.store.preparing import Prepared, PreparedPage, is_page
from ontomill.kb.store.terms import Term, Triple

DEFAULT_GRAPH = ""


@dataclass
class Change:
    """All by the term of the graph."""

    # What graphs come to state and cease to, wherever they are kept. Bookkeeping may be among it.
    stated: dict[Term, set[Triple]] = field(default_factory=dict)
    withdrawn: dict[Term, set[Triple]] = field(default_factory=dict)
    pages: dict[Term, PreparedPage | None] = field(default_factory=dict)  # None: it is a page no longer
    # In pyoxigraph:
    inserted: dict[Term, set[Triple] | list[Triple]] = field(default_factory=dict)
    deleted: dict[Term, set[Triple]] = field(default_factory=dict)
    dropped: list[Term] = field(default_factory=list)  # graphs that end up empty
    # On the shelf:
    packed: dict[Term, Packed | None] = field(default_factory=dict)

    def deleted_one_by_one(self) -> dict[Term, set[Triple]]:
        """A whole graph is dropped far more quickly."""
        dropped = set(self.dropped)
        return {graph: triples for graph, triples in self.deleted.items() if graph not in dropped}

    def quads(self) -> int:
        return sum(map(len, (*self.inserted.values(), *self.deleted.values())))

    def __bool__(self) -> bool:
        return bool(self.packed or self.dropped or self.quads())

    def replace(self, store: Lookups, graph: Term, prepared: Prepared) -> None:
        """It uses `prepared` up."""
        page, shelved = prepared if isinstance(prepared, PreparedPage) else None, store.shelf.page(graph)
        old = set(store.match((None, None, None), graph))
        packed = page.packed if page and store.shelf.is_packing else None
        if isinstance(prepared, PreparedPage):
            new = prepared.draft.page.facts if packed and not old else prepared.triples()
        else:
            new = prepared
        if old == new and bool(packed) == bool(shelved):
            return
        was_page = is_page(old)
        if page or was_page:
            self.pages[graph] = page
        is_alike = was_page == bool(page)  # or else what it goes on stating may count otherwise
        self.withdrawn[graph], self.stated[graph] = (old - new, new - old) if old and is_alike else (old, new)
        if packed or shelved:
            self.packed[graph] = packed
        if old and not shelved:
            self.deleted[graph] = old if packed else old - new
            self.dropped += [graph] if packed or not new else []
        if not packed:
            self.inserted[graph] = new - old if old and not shelved else new
