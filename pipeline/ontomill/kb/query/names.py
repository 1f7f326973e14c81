"""From terms to what people call them, and back."""

import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches

import pyoxigraph as ox

from ontomill.fusion.terms import MERGED_INTO
from ontomill.kb.query.mentions import most_mentioned_first
from ontomill.kb.query.sparql import select
from ontomill.kb.reasoner.compiler import read_list
from ontomill.kb.reasoner.graphs import StoredGraph
from ontomill.kb.search.indexing import NAMES
from ontomill.kb.search.words import fold as fold
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.kb.store.store import Store, kept_until_change
from ontomill.kb.store.terms import (
    EVENT,
    LABEL,
    MENTIONS,
    TYPE,
    Term,
    Triple,
    as_stored,
    is_blank,
    is_iri,
    is_literal,
    named,
    text_of,
)
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import OWL, SCHEMA, abbreviate, local_name

_LABELS = (LABEL, named("skos:prefLabel"), named("om:title"))
_NAME_PATTERN = (
    "VALUES ?p { rdfs:label skos:prefLabel skos:altLabel om:title } ?s ?p ?name FILTER(isIRI(?s) && isLiteral(?name))"
)
_BLANK_NESTING = 2  # how deep an anonymous class is spelt out
_MEMBERS_SHOWN = 12  # of a list
_MAX_NAMES_FOR_HINT = 50_000
_HINTS = 3
_CACHED_CLASSES = 4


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


def called(store: Store, name: str) -> set[Term]:
    """Everything with this label or alias, whatever its case and accents."""
    return {term for term in store.search_index.perhaps_named(name) if fold(name) in names_of(store, term)}


def name_index(store: Store) -> dict[str, set[Term]]:
    """Everything with a label or an alias, by that name, folded. Get it through `Store.derived`."""
    index = defaultdict(set)
    for subject, name in select(store, f"SELECT ?s ?name {{ {_NAME_PATTERN} }}"):
        index[fold(name.value)].add(str(subject))
    return dict(index)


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
    found = called(store, name)
    if not found and (last_part := re.fullmatch(r"([\w-]*:)?([^\s:/]+)", name)):
        found = store.derived(_local_name_index).get(fold(last_part[2]), set())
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
    names, wanted = store.derived(name_index), fold(name)
    longer = {term for known in names if f" {wanted} " in f" {known} " for term in names[known]}
    longer -= set(store.subjects(TYPE, EVENT))  # their labels repeat their participants' names
    terms = [term for term in most_mentioned_first(store, longer)[:_HINTS] if store.subjects(MENTIONS, term)]
    if not terms and len(names) <= _MAX_NAMES_FOR_HINT:
        terms = [min(names[known]) for known in get_close_matches(wanted, names, n=1)]
    return list(dict.fromkeys(label(store, term) for term in terms))


def resolve_among(store: Store, name: str, role: str) -> list[Term]:
    """`role` is "class", "property" or "entity". A word such as "person" can name one of each."""
    found = resolve(store, name)
    fitting = [term for term in found if role in roles(store, term)]
    if not fitting:
        raise InputError(f"'{name}' names no {role} in this knowledge base. `ontomill stats` lists what it holds.")
    return fitting


def members_of(store: Store, class_name: str) -> set[Term]:
    return {member for kind in resolve_among(store, class_name, "class") for member in _members(store, kind)}


@kept_until_change(_CACHED_CLASSES)  # a search asks for one class several times
def _members(store: Store, kind: Term) -> list[Term]:
    return store.subjects(TYPE, kind)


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
        [(_, _, term)] = as_stored(
            quad.triple for quad in ox.parse(f"{declarations} <urn:s> <urn:p> {name} .", ox.RdfFormat.TURTLE)
        )
    except (SyntaxError, ValueError):
        return None
    return term


def _local_name_index(store: Store) -> dict[str, set[Term]]:
    index = defaultdict(set)
    for position in ("?s", "?p", "?o"):
        for [node] in select(store, f"SELECT DISTINCT {position} {{ ?s ?p ?o }}"):
            if isinstance(node, ox.NamedNode):
                index[fold(local_name(node.value))].add(str(node))
    return dict(index)
