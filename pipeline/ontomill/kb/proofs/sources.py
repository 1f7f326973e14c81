"""Where a stated triple comes from: the evidence in the graphs that state it."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from ontomill.fusion.moves import moved_to
from ontomill.kb.analysis.copies import stories
from ontomill.kb.query.effort import Effort, distinct
from ontomill.kb.store.counting import FUSED
from ontomill.kb.store.signatures import TEXT
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import LABEL, MENTIONS, TYPE, Term, Triple, iri_term, named, text_of
from ontomill.model.vocabulary import local_name

REIFICATION = (named("rdf:subject"), named("rdf:predicate"), named("rdf:object"))
_NAMING = {TYPE, LABEL, named("skos:altLabel"), named("skos:exactMatch"), named("ev:standing")}
_MENTIONS_PER_DOCUMENT = 1  # more would say the same

Span = tuple[int, int, int, int, str]  # a mention's start and end, its sentence's start and end, and its entity


@dataclass(frozen=True)
class Source:
    graph: str  # the IRI of the document, or of the loaded graph
    basis: str  # "sentence", "field", "mention", "gazetteer", "document" or "graph"
    url: str | None = None  # or else the document's id or path
    title: str | None = None
    text: str | None = None  # the sentence, or the field's value
    start: int | None = None  # of the sentence, in the document's text
    end: int | None = None
    field: str | None = None
    wrapper: str | None = None
    rule: str | None = None
    confidence: float | None = None
    status: str = "asserted"
    reason: str | None = None  # why it is held back
    copy_of: str | None = None  # another source's document, of which this one is a near-copy
    page: int | None = None  # of a PDF file


@dataclass(frozen=True)
class Support:
    sources: tuple[Source, ...] = ()
    graphs: int = 0  # how many state the triple, listed or not
    independent: int = 0  # the same, with near-copies counted once


def support(store: Store, triple: Triple, max_graphs: int | None = None, most_read: int | None = None) -> Support:
    """If more graphs than `most_read` state it, one more than that are read and counted."""
    stating = store.fusing.origins(triple) if most_read is None else _some_origins(store, triple, most_read + 1)
    origins = {text_of(graph): stated for graph, stated in stating.items()}
    story_of = stories(store, origins)
    asserted: dict[str, list[Source]] = {}
    for graph, stated in origins.items():
        for source in _claims_in(store, stated, [iri_term(graph)]):
            if source.status == "asserted":
                asserted.setdefault(graph, []).append(source)
    listed = sorted(story_of, key=lambda graph: (graph not in asserted, story_of[graph] != graph, graph))
    sources: list[Source] = []
    for graph in listed[:max_graphs]:
        found = asserted.get(graph) or list(_without_evidence(store, origins[graph], graph))
        if found[0].basis == "gazetteer":  # every document that mentions the entity repeats it
            return Support((*sources, found[0]), len(asserted) + 1, len({*map(story_of.get, asserted)}) + 1)
        sources += [replace(source, copy_of=None if story_of[graph] == graph else story_of[graph]) for source in found]
    return Support(tuple(sources), len(story_of), len(set(story_of.values())))


def _some_origins(store: Store, triple: Triple, most: int) -> dict[Term, Triple]:
    """As `Fusing.origins`. Pages that have a sentence for it come before those that only repeat a gazetteer."""
    fusing = store.fusing
    if not fusing.is_applied:
        return dict.fromkeys(islice(store.graphs_with(triple), most), triple)
    claiming = (graph for graph in _pages_claiming(store, triple, "=") if any(store.match(triple, graph)))
    graphs = (graph for graph in distinct(chain(claiming, store.graphs_with(triple))) if graph != FUSED)
    origins = dict.fromkeys(islice((one for one in graphs if fusing.fusion.counting(one, {triple})), most), triple)
    moved = (pair for pair in moved_to(fusing.index, triple) if pair[0] not in origins)
    return origins | dict(islice(moved, most - len(origins)))


def _pages_claiming(store: Store, triple: Triple, comparison: str) -> Iterator[Term]:
    sql = "SELECT graph FROM claim CROSS JOIN page ON id = page WHERE subject = ? AND predicate = ? AND value = ?"
    return distinct(row[0] for row in store.fusing.index.each(f"{sql} AND status {comparison} 'asserted'", *triple))


def unasserted_claims(store: Store, triple: Triple, effort: Effort) -> list[Source]:
    """Fusion's index finds an entity's claims quickly, but has none about its classes."""
    fusing, subject = store.fusing, triple[0]
    sql = "SELECT 1 FROM name WHERE iri = ?1 UNION ALL SELECT 1 FROM claim WHERE subject = ?1"
    if effort.most is None or not (fusing.is_applied and fusing.index.one(sql, subject)):
        graphs = distinct(store.graphs_with((None, REIFICATION[0], subject)))
    elif triple[1] == TYPE:
        graphs = distinct(store.graphs_with((subject, TYPE, None)))
    else:
        graphs = _pages_claiming(store, triple, "!=")
    return [source for source in _claims_in(store, triple, effort.take(graphs)) if source.status != "asserted"]


def _claims_in(store: Store, triple: Triple, graphs: Iterable[Term]) -> list[Source]:
    """The evidence about the triple, asserted or held back."""
    found = [
        read_evidence(store, record, graph)
        for graph in graphs
        for record, _, _ in sorted(store.match((None, REIFICATION[0], triple[0]), graph))
        if all(any(store.match((record, REIFICATION[place], triple[place]), graph)) for place in (2, 1))
    ]
    return sorted(found, key=lambda source: (source.graph, source.start or 0, source.field or "", source.rule or ""))


def read_evidence(store: Store, record: Term, graph: Term) -> Source:
    notes = {local_name(text_of(key)): text_of(value) for _, key, value in store.match((record, None, None), graph)}
    start, end = (int(notes[name]) if notes.get(name, "").isdigit() else None for name in ("start", "end"))
    return replace(
        document_source(store, text_of(graph)),
        basis="field" if "field" in notes or "wrapper" in notes else "sentence",
        text=notes.get("exact"),
        start=start,
        end=end,
        field=notes.get("field"),
        wrapper=notes.get("wrapper"),
        rule=notes.get("rule"),
        confidence=float(notes["confidence"]) if "confidence" in notes else None,
        status=notes.get("status", "asserted"),
        reason=notes.get("reason"),
        page=int(notes["page"]) if notes.get("page", "").isdigit() else None,
    )


def document_source(store: Store, graph: str) -> Source:
    names = [*_texts(store, iri_term(graph), named("om:url"), graph), *_texts(store, None, named("ev:source"), graph)]
    if not any(store.match((None, TYPE, named("ev:Reading")), iri_term(graph))):
        return Source(graph, "graph")
    title = next(iter(_texts(store, iri_term(graph), named("om:title"), graph)), None)
    return Source(graph, "document", names[0] if names else graph, title)


def document_text(store: Store, graph: str) -> str:
    return "".join(_texts(store, None, TEXT, graph)[:1])


def mention_spans(store: Store, graph: str) -> list[Span]:
    return [span for listed in _texts(store, None, named("ev:mentions"), graph) for span in json.loads(listed)]


def _texts(store: Store, subject: Term | None, predicate: Term, graph: str) -> list[str]:
    return sorted(text_of(triple[2]) for triple in store.match((subject, predicate, None), iri_term(graph)))


def _without_evidence(store: Store, triple: Triple, graph: str) -> Iterator[Source]:
    """An entity's class and names rest on its mentions; its links to other entities come from a gazetteer."""
    document = document_source(store, graph)
    subject, predicate, value = triple
    entity = value if predicate == MENTIONS else subject
    if document.basis == "graph" or entity == iri_term(graph):
        return iter([document])
    is_trusted = any(store.match((entity, named("ev:standing"), '"trusted"'), iri_term(graph)))
    if predicate == MENTIONS or predicate in _NAMING or not is_trusted:
        mentions = list(islice(mention_sources(store, entity, document), _MENTIONS_PER_DOCUMENT))
        if mentions or not is_trusted:
            return iter(mentions or [document])
    return iter([replace(document, basis="gazetteer" if predicate not in _NAMING else "document")])


def mention_sources(store: Store, entity: Term, document: Source) -> Iterator[Source]:
    graph = iri_term(document.graph)
    page_starts = "".join(_texts(store, None, named("ev:pageStarts"), document.graph)).split()
    for _, _, start, end, iri in mention_spans(store, document.graph):
        if iri_term(iri) == entity:
            yield replace(
                document,
                basis="mention",
                text=document_text(store, document.graph)[start:end],
                start=start,
                end=end,
                page=bisect_right(list(map(int, page_starts)), start) or None,
            )
    for role in (REIFICATION[2], REIFICATION[0]):
        for record, _, _ in sorted(store.match((None, role, entity), graph)):
            yield replace(read_evidence(store, record, graph), status="asserted", reason=None)
