"""From terms to what people call them, and back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

import pyoxigraph as ox

from ontomill.fusion.terms import MERGED_INTO
from ontomill.kb.analysis.statistics import statistics
from ontomill.kb.query.groups import class_group
from ontomill.kb.query.mentions import mention_count, most_mentioned_first
from ontomill.kb.reasoner.compiler import read_list
from ontomill.kb.reasoner.graphs import StoredGraph
from ontomill.kb.search.index import PLAIN_NAMES
from ontomill.kb.search.indexing import NAMES
from ontomill.kb.search.words import fold as fold
from ontomill.kb.sparql.sparql import select
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.kb.store.preparing import READING
from ontomill.kb.store.store import Store, kept_until_change
from ontomill.kb.store.terms import (
    DOCUMENT,
    LABEL,
    TYPE,
    Term,
    Triple,
    as_stored,
    iri_term,
    is_blank,
    is_bookkeeping,
    is_iri,
    is_literal,
    named,
    text_of,
    to_triple,
)
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import FUSION_GRAPH, OWL, SCHEMA, abbreviate, local_name

_LABELS = (LABEL, named("skos:prefLabel"), named("om:title"))
_BLANK_NESTING = 2  # how deep an anonymous class is spelt out
_MEMBERS_SHOWN = 12  # of a list
_MAX_NAMES_FOR_HINT = 5_000
_MAX_DOCUMENTS_SCANNED = 500
_HASH = re.compile("[0-9a-f]{12}")
_HINTS = 3
_CACHED_ITEMS = 4096


@dataclass(frozen=True)
class Item:
    """A subject, property or value."""

    term: str  # in N-Triples syntax; accepted wherever a name is
    iri: str | None  # None for a literal or a blank node
    label: str


@dataclass(frozen=True)
class Statement:
    subject: Item
    predicate: Item
    object: Item


@kept_until_change(_CACHED_ITEMS)  # a page names the same things again and again
def item(store: Store, term: Term) -> Item:
    return Item(term, text_of(term) if is_iri(term) else None, label(store, term))


def statement(store: Store, triple: Triple) -> Statement:
    return Statement(*(item(store, term) for term in triple))


def fused_term(store: Store, term: Term) -> Term:
    """Where an IRI leads that fusion has merged away. Any other term is itself."""
    return min(store.objects(term, MERGED_INTO), default=term)


def label(store: Store, term: Term, nesting: int = _BLANK_NESTING) -> str:
    for predicate in _LABELS:
        if labels := store.objects(term, predicate):
            return text_of(min(labels, key=lambda text: (not text.endswith(('"', "@en")), text)))
    if is_blank(term):
        return _spelt_out(store, term, nesting - 1) if nesting else "[…]"
    if not is_iri(term):
        return text_of(term)
    if nesting and (fused := fused_term(store, term)) != term:
        return label(store, fused, 0)
    short = abbreviate(text_of(term), known_prefixes(store))
    return short.rpartition("#")[2] or short


def _spelt_out(store: Store, blank: Term, nesting: int) -> str:
    if members := read_list(blank, StoredGraph(store.oxigraph))[0]:
        shown = ", ".join(label(store, member, nesting) for member in members[:_MEMBERS_SHOWN])
        return f"({shown}{', …' if members[_MEMBERS_SHOWN:] else ''})"
    stated = (triple for triple in store.match((blank, None, None)) if store.is_stated(triple))
    parts = sorted(
        f"{local_name(text_of(predicate))} {label(store, value, nesting)}"
        for _, predicate, value in stated
        if predicate.startswith(f"<{OWL}")
    )
    return f"[{'; '.join(parts)}]" if parts else blank


def names_of(store: Store, term: Term) -> set[str]:
    """Its labels and aliases, folded."""
    return {fold(text_of(name)) for predicate in NAMES for name in store.objects(term, predicate) if is_literal(name)}


def called(store: Store, name: str) -> Iterator[Term]:
    """Everything with this label or alias, whatever its case and accents."""
    return (term for term in store.search_index.perhaps_named(name) if fold(name) in names_of(store, term))


def meanings(store: Store, name: str) -> list[Term]:
    """What an IRI, a prefixed name, a label, an alias or the last part of an IRI may stand for."""
    name = name.strip()
    if term := written_term(name, known_prefixes(store)):
        return [fused_term(store, term)]
    if (
        re.fullmatch(r"[a-zA-Z][\w+.-]*:\S+", name)
        and (term := written_term(f"<{name}>", {}))
        and store.holds_term(term)
    ):
        return [fused_term(store, term)]
    found = set(called(store, name))
    if not found and (last_part := re.fullmatch(r"([\w-]*:)?([^\s:/]+)", name)):
        found = _ending_in(store, fold(last_part[2]))
    own = [term for term in found if not term.startswith(f"<{SCHEMA}")]  # the core only borrows these
    return sorted(own or found)


def resolve(store: Store, name: str) -> list[Term]:
    """As `meanings`, but an unknown name is an error."""
    if found := meanings(store, name):
        return found
    nearest = " or ".join(f"'{text}'" for text in _nearest_labels(store, name))
    hint = f"Did you mean {nearest}?" if nearest else "`ontomill search` finds names."
    raise InputError(f"Nothing is called '{name}'. {hint}")


def _nearest_labels(store: Store, name: str) -> list[str]:
    """Of the most mentioned things with these words in a name, or else of the one that is spelt most alike."""
    index, wanted = store.search_index, fold(name)
    candidates = islice(most_mentioned_first(store, index.perhaps_named_like(name, [PLAIN_NAMES])), _MAX_NAMES_FOR_HINT)
    longer = (term for term in candidates if any(f" {wanted} " in f" {known} " for known in names_of(store, term)))
    terms = [term for term in islice(longer, _HINTS) if mention_count(store, term)]
    if not terms:
        names = store.derived(_likely_names)
        terms = [names[known] for known in get_close_matches(wanted, names, n=1)]
    return list(dict.fromkeys(label(store, term) for term in terms))


def _likely_names(store: Store) -> dict[str, Term]:
    """Folded: those that were stored first, as the ontology's are, and those of the most mentioned things."""
    index = store.search_index
    terms = {*index.first_named(_MAX_NAMES_FOR_HINT), *islice(index.most_mentioned(), _MAX_NAMES_FOR_HINT)}
    return {name: term for term in sorted(terms, reverse=True) for name in names_of(store, term)}


def resolve_among(store: Store, name: str, role: str) -> list[Term]:
    """`role` is "class", "property" or "entity". A word such as "person" can name one of each."""
    found = resolve(store, name)
    fitting = [term for term in found if role in roles(store, term)]
    if not fitting:
        raise InputError(f"'{name}' names no {role} in this knowledge base. `ontomill stats` lists what it holds.")
    return fitting


def members_of(store: Store, class_name: str) -> set[Term]:
    return set(class_group(store, resolve_among(store, class_name, "class")).members())


def roles(store: Store, term: Term) -> set[str]:
    kinds = {local_name(text_of(kind)) for kind in store.objects(term, TYPE) if kind.startswith("<http://www.w3.org/")}
    found = set()
    if "Class" in kinds or any(store.match((None, TYPE, term))):
        found.add("class")
    if any(kind.endswith("Property") for kind in kinds) or any(store.match((None, term, None))):
        found.add("property")
    return found or ({"entity"} if store.holds_term(term) else set())


def written_term(name: str, prefixes: dict[str, str]) -> Term | None:
    """A term in Turtle's syntax, with the predeclared prefixes."""
    if name == "a":
        return TYPE
    if re.fullmatch(r"_:\w+", name):
        return name
    if not name.startswith(("<", '"', *(f"{prefix}:" for prefix in prefixes))):
        return None
    declarations = "".join(f"@prefix {prefix}: <{namespace}> ." for prefix, namespace in prefixes.items())
    try:
        quads = ox.parse(f"{declarations} <urn:s> <urn:p> {name} .", ox.RdfFormat.TURTLE)
        [(_, _, term)] = as_stored({to_triple(quad.triple) for quad in quads})
    except (SyntaxError, ValueError):
        return None
    return term


def _ending_in(store: Store, last_part: str) -> set[Term]:
    """Among many documents, the likely IRIs are tried first, since reading all takes long."""
    index = store.search_index
    if index.size() <= _MAX_DOCUMENTS_SCANNED:
        return store.derived(_all_by_last_part).get(last_part, set())
    like = index.perhaps_named_like(re.sub(r"[_\W]+", " ", last_part), [PLAIN_NAMES])
    named_so = {term for term in like if fold(local_name(text_of(term))) == last_part and store.holds_term(term)}
    likely = named_so | store.derived(_loaded_by_last_part).get(last_part, set())
    rest = _all_by_last_part if _HASH.search(last_part) else _named_by_last_part
    return likely or store.derived(rest).get(last_part, set())


def _named_by_last_part(store: Store) -> dict[str, set[Term]]:
    """Entities and documents. What else pages bring, such as an event, ends in a hash."""
    patterns = (None, named("ev:standing"), None), (None, TYPE, DOCUMENT)
    return _by_last_part(triple[0] for pattern in patterns for triple in store.match(pattern) if is_iri(triple[0]))


def _all_by_last_part(store: Store) -> dict[str, set[Term]]:
    rows = (row for place in ("?s", "?p", "?o") for row in select(store, f"SELECT DISTINCT {place} {{ ?s ?p ?o }}"))
    return _by_last_part(str(node) for [node] in rows if isinstance(node, ox.NamedNode))


def _loaded_by_last_part(store: Store) -> dict[str, set[Term]]:
    """The classes and properties in use, and all that the ontologies and loaded files speak of."""
    totals = store.derived(statistics)
    graphs = (str(graph) for graph in store.oxigraph.named_graphs() if graph.value != FUSION_GRAPH)
    loaded = (graph for graph in graphs if not any(store.match((None, TYPE, READING), graph)))
    triples = (triple for graph in loaded for triple in store.match((None, None, None), graph))
    terms = {term for triple in triples if not is_bookkeeping(triple) for term in triple if is_iri(term)}
    return _by_last_part(terms.union(map(iri_term, (*totals.classes, *totals.properties))))


def _by_last_part(terms: Iterable[Term]) -> dict[str, set[Term]]:
    index = defaultdict(set)
    for term in terms:
        index[fold(local_name(text_of(term)))].add(term)
    return dict(index)
