"""/classes: the class tree, with the number of members of each."""

from collections import defaultdict
from dataclasses import dataclass

from fastapi import APIRouter, Response

from ontomill.kb.analysis.statistics import statistics
from ontomill.kb.query.documents import first_text
from ontomill.kb.query.names import Item, item
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import SUBCLASS_OF, TYPE, Term, iri_term, is_iri, named, text_of
from ontomill.model.vocabulary import OWL, RDFS, SCHEMA
from ontomill.web.downloads import TableFormat, table_download, table_of
from ontomill.web.rendering import page
from ontomill.web.workbench import Bench

router = APIRouter()

MAX_TREE_DEPTH = 50


@dataclass(frozen=True)
class Branch:
    entity_class: Item
    members: int  # those of its subclasses included
    comment: str | None
    below: list["Branch"]


@router.get("/classes")
def classes(bench: Bench, download: TableFormat | None = None) -> Response:
    with bench.store() as store:
        if download:
            rows = ((item(store, iri_term(iri)).label, n, iri) for iri, n in store.derived(statistics).classes.items())
            return table_download("classes", table_of(("class", "members", "iri"), rows), download)
        return page(bench, "classes", store, roots=store.derived(_class_tree))


def _class_tree(store: Store) -> list[Branch]:
    """A class with several parents stands once, under the one that is lowest."""
    members = store.derived(statistics).classes
    above = _superclasses(store, _shown_classes(store))
    below: dict[Term | None, list[Term]] = defaultdict(list)
    for term, higher in above.items():
        eligible = (parent for parent in higher if len(above[parent]) < MAX_TREE_DEPTH)
        below[max(eligible, key=lambda parent: (len(above[parent]), parent), default=None)].append(term)

    def branches(parent: Term | None) -> list[Branch]:
        found = [
            Branch(item(store, term), members.get(iri, 0), first_text(store, iri, "rdfs:comment"), branches(term))
            for term in below[parent]
            if (iri := text_of(term))
        ]
        return sorted(found, key=lambda branch: (-branch.members, branch.entity_class.label.casefold()))

    return branches(None)


def _shown_classes(store: Store) -> set[Term]:
    """Without the schema.org classes that only stand above others, and so would repeat them."""
    declared = {term for name in ("owl:Class", "rdfs:Class") for term in store.subjects(TYPE, named(name))}
    declared |= {term for triple in store.match((None, SUBCLASS_OF, None)) for term in triple[::2]}
    listed = set(map(iri_term, store.derived(statistics).classes))
    return listed | {term for term in filter(is_iri, declared) if not text_of(term).startswith((OWL, RDFS, SCHEMA))}


def _superclasses(store: Store, shown: set[Term]) -> dict[Term, set[Term]]:
    """Equivalent classes are not above each other."""
    above = {term: shown.intersection(store.objects(term, SUBCLASS_OF)) for term in shown}
    return {term: {parent for parent in higher if term not in above[parent]} for term, higher in above.items()}
