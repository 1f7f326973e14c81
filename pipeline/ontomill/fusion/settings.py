"""What the ontologies tell fusion: the classes of events, their roles, and the properties that can end."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import astuple, dataclass
from functools import cache, cached_property, lru_cache

import pyoxigraph as ox

from ontomill.fusion.spelling import listed, words_of
from ontomill.fusion.terms import LABEL, TYPE, Term, Triple, named, number_for, text_of
from ontomill.model.resources import CORE_ONTOLOGY
from ontomill.model.vocabulary import OM, local_name

FUSION_VERSION = 1  # Raise it when the same pages would be fused differently: stored knowledge bases then follow.
GENERAL_ROLES = ("actor", "affected", "party", "matter", "sum", "count", "place", "date", "speaker", "content")

Match = Callable[[tuple[Term | None, Term | None, Term | None]], Iterable[Triple]]

_SUBCLASS, _SUBPROPERTY, _EVENT = named("rdfs:subClassOf"), named("rdfs:subPropertyOf"), named("om:Event")
_NOTHING = named("owl:Nothing")  # which lies below every class
_SHARED_POST = re.compile(r"(?i)\b(co\b|joint|deputy|vice|assistant)")
_PASSING = {"new", "acting", "interim", "former", "outgoing", "ex", "then", "current", "its", "the", "group", "s"}


@dataclass(frozen=True)
class Settings:
    event_classes: dict[Term, tuple[str, ...]]  # each with the names of the core's classes above it, the nearest first
    roles: dict[Term, str]  # the general role of each role that has one
    families: dict[Term, Term]  # for each property that can end, the highest such property above it
    inverses: dict[Term, Term]  # of those, both ways; a symmetric one is its own
    one_holder: dict[Term, str]  # properties that name a post with one holder, and its title
    sole_titles: dict[tuple[Term, tuple[str, ...]], str]  # by family and wording

    @cached_property
    def stamp(self) -> str:
        tables = [sorted(table.items()) for table in (*astuple(self), listed("trades"), listed("legal-forms"))]
        return f"{FUSION_VERSION}-{number_for(tables):x}"

    def seat(self, family: Term, predicate: Term, title: str) -> str:
        """The usual title of the post, if it has one holder at a time. Otherwise empty."""
        if predicate in self.one_holder and not _SHARED_POST.search(title):
            return self.one_holder[predicate]
        return self.sole_titles.get((family, title_words(title)), "")


@lru_cache(maxsize=1 << 14)
def title_words(title: str) -> tuple[str, ...]:
    return tuple(word for word in words_of(title) if word not in _PASSING)


def read_settings(match: Match) -> Settings:
    """`match` looks in the closure. The core ontology is always added, since a stored one may be an older release's."""

    def pairs(predicate: Term, subject: Term | None = None, value: Term | None = None) -> set[tuple[Term, Term]]:
        core = (one for one in _core()[predicate] if subject in (None, one[0]) and value in (None, one[2]))
        return {(one[0], one[2]) for one in (*core, *match((subject, predicate, value))) if one[0][0] == "<"}

    def marked(annotation: str) -> set[Term]:
        return {term for term, value in pairs(named(annotation)) if text_of(value) == "true"}

    own_events = (pairs(_SUBCLASS, subject) for subject, _ in pairs(_SUBCLASS, value=_EVENT) if subject != _NOTHING)
    classes = _above({(one[0], one[2]) for one in _core()[_SUBCLASS]}.union(*own_events))
    sole, general = marked("om:oneHolder"), {named(f"om:{name}"): name for name in GENERAL_ROLES}
    can_end = marked("om:canEnd") | sole
    above = _above(pairs(_SUBPROPERTY) | {(term, term) for term in (*can_end, *general)})
    families = {
        term: min(ending, key=lambda one: (len(above[one]), one))
        for term, higher in above.items()
        if (ending := can_end.intersection(higher))
    }
    inverses = pairs(named("owl:inverseOf")) | {(p, p) for p, _ in pairs(TYPE, value=named("owl:SymmetricProperty"))}
    titles = [(term, text_of(text).split("|")) for term, text in sorted(pairs(named("om:oneHolderTitle")))]
    own_titles = {term: text_of(text) for term in sole for _, text in sorted(pairs(LABEL, term))}
    return Settings(
        {term: _core_names(higher, classes) for term, higher in classes.items() if _EVENT in higher},
        {term: general[min(roles)] for term, higher in above.items() if (roles := general.keys() & higher)},
        families,
        {a: b for pair in sorted(inverses) for a, b in (pair, pair[::-1]) if not families.keys().isdisjoint(pair)},
        {
            term: own_titles.get(min(found), local_name(text_of(min(found)))).removesuffix(" of")
            for term, higher in above.items()
            if (found := sole & higher)
        },
        {(families.get(term, term), title_words(one)): wordings[0] for term, wordings in titles for one in wordings},
    )


def _above(pairs: Iterable[tuple[Term, Term]]) -> dict[Term, set[Term]]:
    """Each term with itself and all that lies above it."""
    direct = defaultdict(set)
    for lower, higher in pairs:
        direct[lower].add(higher)
    closed = {}
    for term in direct:
        found = [term]
        for known in found:
            found += direct.get(known, set()).difference(found)
        closed[term] = set(found)
    return closed


def _core_names(classes: set[Term], above: Mapping[Term, set[Term]]) -> tuple[str, ...]:
    core = sorted((term for term in classes if term.startswith(f"<{OM}")), key=lambda t: (-len(above.get(t, ())), t))
    return tuple(local_name(text_of(term)) for term in core)


@cache
def _core() -> dict[Term, list[Triple]]:
    by_predicate = defaultdict(list)
    for quad in ox.parse(CORE_ONTOLOGY.read_bytes(), ox.RdfFormat.TURTLE):
        if not isinstance(quad.object, ox.BlankNode):
            by_predicate[str(quad.predicate)].append((str(quad.subject), str(quad.predicate), str(quad.object)))
    return by_predicate
