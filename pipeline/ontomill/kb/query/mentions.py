"""Which documents mention which entities, and which entities are mentioned most.

A large group is found from both ends by turns: its members are listed, while what comes first in the wanted order is
tested for membership. The end that finishes first gives the answer.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ontomill.kb.query.effort import Effort
from ontomill.kb.query.groups import Group, listed_group
from ontomill.kb.search.index import Selection
from ontomill.kb.sparql.sparql import select
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import MENTIONS, Term, iri_term, is_iri, text_of

_TURN = 100  # look-ups at one end
_MENTIONS_IN_A_DOCUMENT = 25  # roughly
_STEPS_FOR_A_FIND = 20  # while testing finds members this often, it is worth going on


def mention_count(store: Store, term: Term) -> int:
    counted = store.search_index.mention_count(term)
    if counted is None and is_iri(term):  # It is mentioned once at most, or a writer is ahead.
        return int(next(select(store, f"SELECT (COUNT(*) AS ?n) {{ ?document {MENTIONS} {term} }}"))[0].value)
    return len(store.subjects(MENTIONS, term)) if counted is None else counted


def mentioning(store: Store, term: Term) -> Iterator[str]:
    """The documents' IRIs, in the order of their hashes."""
    if not is_iri(term):
        return (text_of(triple[0]) for triple in store.match((None, MENTIONS, term)))
    return (row[0].value for row in select(store, f"SELECT ?document {{ ?document {MENTIONS} {term} }}"))


def documents_mentioning(store: Store, entities: Collection[Term]) -> set[Term]:
    """Any of them."""
    return {document for entity in entities for document in store.subjects(MENTIONS, entity)}


def most_mentioned_first(store: Store, entities: Collection[Term]) -> Iterator[Term]:
    counts, unmentioned = store.search_index.mention_counts(entities), []
    for term in sorted(entities, key=lambda term: (-counts.get(term, 1), term)):
        if term in counts or any(store.match((None, MENTIONS, term))):
            yield term
        else:
            unmentioned.append(term)
    yield from unmentioned


def ranked_members(store: Store, group: Group, effort: Effort) -> Iterator[Term]:
    """The most mentioned first. Where the effort is cut, those that follow are only some of the rest."""
    members, best_known = group.members(), store.search_index.most_mentioned()
    listed: list[Term] = []
    given: set[Term] = set()
    while some := list(islice(members, _TURN)):
        if effort.most is not None and len(listed) >= effort.most + _STEPS_FOR_A_FIND * len(given):
            effort.is_cut = True
            break
        listed += some
        for term in filter(group.has, islice(best_known, _TURN)):
            given.add(term)
            yield term
    yield from most_mentioned_first(store, set(listed) - given)


def newest_mentioning(store: Store, term: Term, limit: int) -> list[str]:
    selection = Selection()
    count = mention_count(store, term)
    if count * count <= limit * store.search_index.size():  # Testing would take longer than listing.
        selection = replace(selection, among=list(mentioning(store, term)))
    else:
        selection, _ = narrowed(store, selection, [listed_group([term])], limit)
    return store.search_index.ranked(selection, limit)


def narrowed(
    store: Store, selection: Selection, groups: Sequence[Group], enough: int | None = None, head_start: int = 0
) -> tuple[Selection, bool]:
    """To the documents that mention a member of each group; and whether more do, past the first `enough`.

    `head_start` mentions are listed before any document is tested.
    """
    if not groups:
        return selection, False
    listings = [(one for term in group.members() for one in mentioning(store, term)) for group in groups]
    listed: list[set[str]] = [set() for _ in groups]
    tests, documents = [_test(store, group) for group in groups], store.search_index.each_document(selection)
    tested = _TURN if all(group.listed for group in groups) else _TURN // _MENTIONS_IN_A_DOCUMENT
    found: list[str] = []
    turn = head_start + _TURN
    while True:
        for number, listing in enumerate(listings):
            listed[number].update(some := list(islice(listing, turn)))
            if len(some) < turn:
                among = listed[number] if selection.among is None else listed[number].intersection(selection.among)
                others = [*groups[:number], *groups[number + 1 :]]
                return narrowed(store, replace(selection, among=among), others, enough, head_start)
        some, turn = list(islice(documents, tested)), _TURN
        found += (document for document in some if all(test(document) for test in tests))
        if enough is not None and len(found) > enough:
            return replace(selection, among=found[:enough]), True
        if len(some) < tested:
            return replace(selection, among=found), False


def _test(store: Store, group: Group) -> Callable[[str], bool]:
    """Whether a document mentions a member."""
    if group.listed is None or len(group.listed) > _MENTIONS_IN_A_DOCUMENT:
        return lambda document: any(map(group.has, store.objects(iri_term(document), MENTIONS)))
    entities = group.listed
    return lambda document: any(store.holds((iri_term(document), MENTIONS, one)) for one in entities)
