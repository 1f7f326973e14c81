"""What a page's triples become in the default graph, where they do not go there as they are."""

from collections.abc import Iterator, Mapping, Sequence

from ontomill.fusion.events.clusters import Placement
from ontomill.fusion.events.reports import Report
from ontomill.fusion.index import Index
from ontomill.fusion.moves import Move
from ontomill.fusion.pages import Page
from ontomill.fusion.terms import ALIAS, LABEL, MERGED_INTO, SPLIT_FROM, Term, Triple, literal, named, text_of

_STANDING = named("ev:standing")


def moves_of(
    index: Index, page: Page, entities: Mapping[Term, Term], reports: Sequence[tuple[Report, Placement]]
) -> Iterator[Move]:
    placements = {report.iri: placement for report, placement in reports if report.status == "asserted"}
    nodes = {**entities, **{iri: one.event for iri, one in placements.items() if one.event != iri}}
    rejected = {iri for iri, placement in placements.items() if placement.is_rejected}
    labels = {iri: index.one("SELECT label FROM joined WHERE iri = ?", iri) for iri in entities}
    touched = nodes.keys() | rejected | {iri for iri, one in placements.items() if one.hidden or not one.is_first}
    for triple in page.facts if touched else ():
        subject, predicate, value = triple
        if subject not in touched and value not in touched:
            continue
        fused: Triple | None = (nodes.get(subject, subject), predicate, nodes.get(value, value))
        if (
            subject in rejected
            or value in rejected
            or (subject != value and nodes.get(subject, subject) == nodes.get(value, value))
        ):
            fused = None
        elif placement := placements.get(subject):
            is_hidden = [predicate, nodes.get(value, value)] in placement.hidden
            fused = None if is_hidden or (predicate == LABEL and not placement.is_first) else fused
        elif labels.get(subject) and predicate in (LABEL, ALIAS, _STANDING):  # The entity has its own label.
            is_alias = predicate != _STANDING and text_of(value) != labels[subject]
            fused = (nodes[subject], ALIAS, value) if is_alias else None
        if fused != triple:
            yield triple, fused
    yield from ((None, triple) for triple in _signposts(index, entities, reports))


def _signposts(
    index: Index, entities: Mapping[Term, Term], reports: Sequence[tuple[Report, Placement]]
) -> Iterator[Triple]:
    """Every IRI in a page's graph leads somewhere in the default graph."""
    for iri, entity in entities.items():
        joined = index.rows("SELECT entity, label FROM joined WHERE iri = ?", iri)
        whole = joined[0][0] if joined else iri
        if joined:
            yield iri, MERGED_INTO, whole
        if entity != whole:
            yield entity, SPLIT_FROM, whole
            if joined:  # It may be that no page calls this namesake by the main spelling.
                yield from ((entity, LABEL, literal(joined[0][1])), (entity, _STANDING, '"recognised"'))
    for report, placement in reports:
        if placement.is_rejected:
            continue
        yield from ((placement.event, predicate, value) for predicate, value in placement.carried)
        if report.status == "asserted" and placement.event != report.iri:
            yield (
                (report.iri, MERGED_INTO, placement.event)
                if placement.owns_iri
                else (placement.event, SPLIT_FROM, report.iri)
            )
