"""Reads a page's graph. No other part of fusion knows how evidence is stored."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import repeat
from typing import NamedTuple

from ontomill.fusion.terms import LABEL, TYPE, UNDATED, Day, Term, Triple, date_in, days_of, named, number_for, text_of
from ontomill.model.vocabulary import BOOKKEEPING

_BOOKKEEPING = f"<{BOOKKEEPING}"
_READING, _STANDING = named("ev:Reading"), named("ev:standing")
_REIFICATION = tuple(named(f"rdf:{part}") for part in ("subject", "predicate", "object"))
_NOTES = tuple(map(named, ("ev:status", "oa:exact", "ev:postTitle", "ev:trigger")))
_SOURCE, _CONTENT_HASH = named("ev:source"), named("ev:contentHash")
_READ = {TYPE, *_REIFICATION, *_NOTES, _SOURCE, _CONTENT_HASH}
_ABOVE = (named("om:subRegionOf"), named("om:basedIn"))
_KINDS = {
    named(f"om:{name}"): kind
    for kind, names in {
        "person": "Person",
        "organization": "Organization Company NewsOrganization GovernmentBody InternationalOrganization "
        "PoliticalParty EducationalOrganization SportsOrganization",
        "location": "Location Continent Country Province County City BodyOfWater Facility",
    }.items()
    for name in names.split()
}
_KIND_IN_IRI = re.compile(r"[/#:](person|organization|location)/[^/]+(/[0-9a-f]{12})?>$")
_LOCAL = re.compile(r"(/[^/]+/[0-9a-f]{12}|/[0-9a-f]{20})>$")


class Claim(NamedTuple):
    subject: Term
    predicate: Term
    value: Term
    status: str
    sentence: str  # or the field's text
    title: str  # of the post, if the claim is about one
    trigger: str

    @property
    def age_key(self) -> int:
        """Stays the same when the page is read again and says the same."""
        return number_for(self.subject, self.predicate, self.value, self.status)


@dataclass
class Page:
    graph: Term
    facts: set[Triple] = field(default_factory=set)  # what it states, without bookkeeping
    claims: list[Claim] = field(default_factory=list)  # asserted or not
    entities: list[Term] = field(default_factory=list)
    source: str = ""  # its URL, id or path; empty for a graph that is no page
    title: str = ""
    site: str = ""
    version: str = ""  # changes with its content
    day: Day = UNDATED

    @cached_property
    def values(self) -> Mapping[tuple[Term, Term], list[Term]]:
        """The facts, by their first two terms."""
        values: dict[tuple[Term, Term], list[Term]] = {}
        for subject, predicate, value in self.facts:
            values.setdefault((subject, predicate), []).append(value)
        return values

    def text(self, subject: Term, predicate: Term) -> str:
        values = self.values.get((subject, predicate))
        return text_of(min(values)) if values else ""

    def label(self, term: Term) -> str:
        return text_of(term) if term[0] == '"' else self.text(term, LABEL)

    def classes(self, entity: Term) -> list[Term]:
        return self.values.get((entity, TYPE), [])

    def kind(self, entity: Term) -> str:
        """ "person", "organization", "location", or empty."""
        if found := _KIND_IN_IRI.search(entity):
            return found[1]
        return min((_KINDS[one] for one in self.classes(entity) if one in _KINDS), default="")

    def is_trusted(self, entity: Term) -> bool:
        return '"trusted"' in self.values.get((entity, _STANDING), ())

    def is_named(self, term: Term) -> bool:
        """Whether it is an entity that another page could name too, unlike "Mr Smith" or "six people"."""
        return (term, _STANDING) in self.values and (self.is_trusted(term) or not _LOCAL.search(term))

    @cached_property
    def sentence_numbers(self) -> dict[str, int]:
        return {sentence: number for number, sentence in enumerate(sorted({claim.sentence for claim in self.claims}))}

    def places_around(self, entity: Term) -> list[Term]:
        """The entity itself, and each place in which it lies, from the nearest outwards."""
        found = [entity]
        for inner in found:
            found += sorted({outer for link in _ABOVE for outer in self.values.get((inner, link), ())} - set(found))
        return found


def read_page(graph: Term, triples: Iterable[Triple]) -> Page:
    """A graph that was not made from a page, such as a loaded file, gives an empty one."""
    facts: set[Triple] = set()
    records: dict[Term, dict[Term, Term]] = defaultdict(dict)
    for triple in triples:
        if not triple[0].startswith(_BOOKKEEPING):
            facts.add(triple)
        elif triple[1] in _READ and records[triple[0]].setdefault(triple[1], triple[2]) > triple[2]:
            records[triple[0]][triple[1]] = triple[2]
    reading = next((notes for notes in records.values() if notes.get(TYPE) == _READING), None)
    if reading is None:
        return Page(graph)
    text, parts = cache(text_of), set(_REIFICATION)  # The roles of an event repeat its sentence.
    claims = sorted(_claim(notes, text) for notes in records.values() if notes.keys() >= parts)
    entities = sorted({subject for subject, predicate, _ in facts if predicate == _STANDING})
    page = Page(graph, facts, [claim for claim in claims if claim.subject != graph], entities)
    page.source = page.text(graph, named("om:url")) or text_of(reading.get(_SOURCE, graph))
    page.title, page.site = page.text(graph, named("om:title")), page.text(graph, named("om:site"))
    page.version = reading.get(_CONTENT_HASH, "")
    page.day = days_of(date_in(page.text(graph, named("om:published"))))[0]
    return page


def _claim(notes: Mapping[Term, Term], text: Callable[[Term], str]) -> Claim:
    status, *texts = map(text, map(notes.get, _NOTES, repeat('""')))
    return Claim._make((*map(notes.get, _REIFICATION), status or "asserted", *texts))
