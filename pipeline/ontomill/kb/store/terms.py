"""Terms as N-Triples text. Python hashes and compares these far faster than the store's own objects."""

import sys
from collections.abc import Iterable
from functools import lru_cache

import pyoxigraph as ox

from ontomill.model import vocabulary
from ontomill.model.vocabulary import PREFIXES, XSD

Term = str
Triple = tuple[Term, Term, Term]
Node = ox.NamedNode | ox.BlankNode | ox.Literal | ox.Triple

_CACHED_TERMS = 20_000
_LONGEST_CACHED_TERM = 300
_BOOKKEEPING = f"<{vocabulary.BOOKKEEPING}"
_TYPED = f'"^^<{XSD}'


def named(prefixed_name: str) -> Term:
    prefix, _, name = prefixed_name.partition(":")
    return sys.intern(f"<{PREFIXES[prefix]}{name}>")


TYPE = named("rdf:type")
LABEL = named("rdfs:label")
MENTIONS = named("om:mentions")
DOCUMENT = named("om:Document")
ENTITY = named("om:Entity")
EVENT = named("om:Event")
SUBCLASS_OF = named("rdfs:subClassOf")
SAME_AS = named("owl:sameAs")
THING = named("owl:Thing")


def is_iri(term: Term) -> bool:
    return term[0] == "<" and term[1] != "<"


def is_blank(term: Term) -> bool:
    return term[0] == "_"


def is_literal(term: Term) -> bool:
    return term[0] == '"'


def is_resource(term: Term) -> bool:
    """Whether the term may be a subject."""
    return term[0] != '"' and term[1] != "<"


def is_bookkeeping(triple: Triple) -> bool:
    return triple[0].startswith(_BOOKKEEPING)


def to_term(node: Node) -> Term:
    return f"<<( {node} )>>" if isinstance(node, ox.Triple) else str(node)


def to_triple(triple: ox.Triple) -> Triple:
    subject, predicate, value = str(triple).split(" ", 2)
    return sys.intern(subject), sys.intern(predicate), sys.intern(value)


def to_lines(triples: Iterable[Triple]) -> bytes:
    """N-Triples, sorted."""
    return "".join(sorted(f"{subject} {predicate} {value} .\n" for subject, predicate, value in triples)).encode()


def from_lines(lines: bytes) -> set[Triple]:
    """N-Triples as pyoxigraph writes them, which need no parser."""
    parts = (line.split(" ", 2) for line in lines.decode().split(" .\n")[:-1])
    return {(sys.intern(subject), sys.intern(predicate), sys.intern(value)) for subject, predicate, value in parts}


def to_node(term: Term) -> Node:
    return _cached_node(term) if len(term) <= _LONGEST_CACHED_TERM else _parsed_node(term)


def _parsed_node(term: Term) -> Node:
    if is_iri(term):
        return ox.NamedNode(term[1:-1])
    node: Node = next(ox.parse(f"<urn:s> <urn:p> {term} .", ox.RdfFormat.N_TRIPLES)).object
    return node


_cached_node = lru_cache(_CACHED_TERMS)(_parsed_node)


def as_stored(found: set[Triple]) -> set[Triple]:
    """Changes them to what the store will hand back: it rewrites `"01"^^xsd:int` as `"1"^^xsd:integer`."""
    typed = [triple for triple in found if _TYPED in triple[2]]
    respelt = _stored_spellings({value for _, _, value in typed})
    changed = [triple for triple in typed if triple[2] in respelt]
    found.difference_update(changed)
    found.update((subject, predicate, respelt[value]) for subject, predicate, value in changed)
    return found


def _stored_spellings(values: Iterable[Term]) -> dict[Term, Term]:
    given = list(values)
    scratch = ox.Store()
    lines = "".join(f"<urn:{number}> <urn:p> {value} .\n" for number, value in enumerate(given))
    scratch.extend(ox.parse(lines, ox.RdfFormat.N_TRIPLES))
    pairs = ((given[int(str(quad.subject)[len("<urn:") : -1])], to_term(quad.object)) for quad in scratch)
    return {before: after for before, after in pairs if before != after}


def in_memory_order(triples: Iterable[Triple]) -> list[Triple]:
    """A pass over a large set is mostly cache misses. Passes over this list are several times as fast."""
    return sorted(triples, key=id)


def iri_term(iri: str) -> Term:
    return f"<{iri}>"


def text_of(term: Term) -> str:
    """An IRI without its brackets, or a literal's text."""
    if is_iri(term):
        return term[1:-1]
    if is_literal(term) and "\\" not in term:
        return term[1 : term.rindex('"')]
    node = to_node(term)
    return node.value if isinstance(node, ox.Literal) else term
