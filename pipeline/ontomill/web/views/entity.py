"""/entity: one thing's names, facts, history, mentions and neighbourhood."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from itertools import islice
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from ontomill.kb.analysis.coverage import Period
from ontomill.kb.briefing.events import read_event
from ontomill.kb.proofs.sources import document_source
from ontomill.kb.query.documents import DocumentSummary
from ontomill.kb.query.entities import EntityFact, EntityProfile, read_entity
from ontomill.kb.query.mentions import mentioning
from ontomill.kb.query.names import Item, item, roles
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import EVENT, MENTIONS, TYPE, Triple, iri_term, named, text_of
from ontomill.model.errors import InputError
from ontomill.web.charts import timeline_of
from ontomill.web.editing.watching import watched
from ontomill.web.forms import REPORTS_IN_A_LIST
from ontomill.web.history import history_of
from ontomill.web.refusals import Refusal
from ontomill.web.rendering import hue, link, page
from ontomill.web.workbench import Bench, Workbench

router = APIRouter()

MAX_FACTS_SHOWN = 20  # for each property, in each direction
_NEIGHBOURS_SHOWN = 12
_DOCUMENTS_SHOWN = 8
_DOCUMENTS_CHARTED = 500
_IN_HISTORY = {named(f"om:{name}") for name in ("holder", "postAt", "mergedInto", "splitFrom")}
_SAME_ELSEWHERE = named("skos:exactMatch")
_INVERSE_OF = named("owl:inverseOf")

Side = Literal["subject", "object"]  # what the entity is in a fact


@dataclass(frozen=True)
class FactGroup:
    """Facts with one property, in one direction."""

    predicate: Item
    side: Side
    facts: list[tuple[Item, EntityFact]]  # each with its other end


@dataclass(frozen=True)
class Neighbour:
    entity: Item
    relation: str
    direction: str  # "in", "out", or "shared" for one that is only mentioned in the same documents


@router.get("/entity")
def entity(bench: Bench, iri: str) -> Response:
    with bench.store() as store:
        if store.has_graph(iri) and document_source(store, iri).basis == "document":
            return RedirectResponse(link("/document", iri=iri), HTTPStatus.SEE_OTHER)
        is_entity = store.has_resource(iri) and hue(store, iri) not in ("event", "term")
        if not is_entity and (event := read_event(store, iri, REPORTS_IN_A_LIST)):
            return RedirectResponse(link("/event", iri=event.iri), HTTPStatus.SEE_OTHER)
        if (profile := read_entity(store, iri, MAX_FACTS_SHOWN, partial(_is_in_history, store))) is None:
            raise Refusal(HTTPStatus.NOT_FOUND, f"Nothing is known of {iri}. Its documents may have been forgotten.")
        iri = profile.summary.iri  # where fusion has merged it into another
        groups, kinds = _fact_groups(store, profile), roles(store, iri_term(iri))
        is_mentioned = "entity" in kinds and profile.summary.documents > 0
        return page(
            bench,
            "entity",
            store,
            entity=profile.summary,
            aliases=profile.aliases,
            roles=kinds,
            groups=groups,
            is_cut_short=any(len(group.facts) >= MAX_FACTS_SHOWN for group in groups),
            same_as=[
                fact.statement.object for fact in profile.facts if fact.statement.predicate.term == _SAME_ELSEWHERE
            ],
            documents=profile.documents[:_DOCUMENTS_SHOWN],
            timeline=timeline_of(_mentions_by_day(store, iri) if is_mentioned else []),
            most_facts=MAX_FACTS_SHOWN,
            charted=_DOCUMENTS_CHARTED,
            mentions_link=partial(link, "/search", entity=iri),
            history=history_of(store, iri) if "entity" in kinds else None,
            watched_as=_watched_as(bench, store, iri),
            neighbours=_neighbours(store, iri, groups, profile.documents if is_mentioned else ()),
        )


def _mentions_by_day(store: Store, iri: str) -> list[Period]:
    """Of a sample, if there are many. Near-copies are not sought."""
    published = store.search_index.published(list(islice(mentioning(store, iri_term(iri)), _DOCUMENTS_CHARTED)))
    return [Period(day, n, n) for day, n in Counter(time.partition("T")[0] for time in published).items()]


def _watched_as(bench: Workbench, store: Store, iri: str) -> str | None:
    with suppress(InputError, OSError):  # The first screen says what is wrong with the list.
        return watched(store, bench.watch_file.names(store)).names.get(iri_term(iri))
    return None


def _fact_groups(store: Store, profile: EntityProfile) -> list[FactGroup]:
    listed: dict[tuple[Side, Item], list[tuple[Item, EntityFact]]] = {}
    for fact in profile.facts:
        said = fact.statement
        if said.subject.iri == profile.summary.iri:
            listed.setdefault(("subject", said.predicate), []).append((said.object, fact))
        elif fact.is_stated or not _is_mirrored(store, said.predicate):
            listed.setdefault(("object", said.predicate), []).append((said.subject, fact))
    groups = [
        FactGroup(predicate, side, sorted(facts, key=_stated_first)) for (side, predicate), facts in listed.items()
    ]
    shown = (group for group in groups if group.predicate.term != _SAME_ELSEWHERE)
    return sorted(shown, key=lambda group: (not group.facts[0][1].is_stated, group.predicate.label))


def _is_in_history(store: Store, triple: Triple) -> bool:
    """An event of a text is on the timeline. One that was loaded as RDF is not."""
    subject, predicate, _ = triple
    is_event = predicate not in _IN_HISTORY and store.holds((subject, TYPE, EVENT))
    return predicate in _IN_HISTORY or (is_event and any(store.match((None, MENTIONS, subject))))


def _is_mirrored(store: Store, predicate: Item) -> bool:
    """Whether each fact with this property has a twin in the other direction, which is listed already."""
    term = predicate.term
    patterns = ((term, _INVERSE_OF, None), (None, _INVERSE_OF, term), (term, TYPE, named("owl:SymmetricProperty")))
    return any(any(store.match(pattern)) for pattern in patterns)


def _stated_first(listed: tuple[Item, EntityFact]) -> tuple[bool, str]:
    return not listed[1].is_stated, listed[0].label.casefold()


def _neighbours(store: Store, iri: str, groups: list[FactGroup], latest: Sequence[DocumentSummary]) -> list[Neighbour]:
    """By stated facts, a turn for each property so that none crowds out the rest; then by the latest documents."""
    turns = [
        (turn, Neighbour(other, group.predicate.label, "out" if group.side == "subject" else "in"))
        for group in groups
        for turn, (other, fact) in enumerate(group.facts)
        if fact.is_stated and other.iri not in (None, iri)
    ]
    candidates = [neighbour for _, neighbour in sorted(turns, key=lambda pair: pair[0])]
    shared = Counter(term for one in latest for term in sorted(store.objects(iri_term(one.iri), MENTIONS)))
    for term, count in shared.most_common():
        if len(candidates) >= 2 * _NEIGHBOURS_SHOWN:  # Some are listed already.
            break
        if text_of(term) != iri and hue(store, text_of(term)) != "event":
            candidates.append(Neighbour(item(store, term), f"with it in {count} of {len(latest)} latest", "shared"))
    distinct: dict[str, Neighbour] = {}
    for neighbour in candidates:
        distinct.setdefault(neighbour.entity.term, neighbour)
    return list(distinct.values())[:_NEIGHBOURS_SHOWN]
