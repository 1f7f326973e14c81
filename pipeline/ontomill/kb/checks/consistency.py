"""Contradictions under OWL 2 RL, and sources that disagree."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from ontomill.kb.proofs.explanation import Proof, Prover
from ontomill.kb.query.documents import Claim, read_claim
from ontomill.kb.query.names import Item, item
from ontomill.kb.reasoner.compiler import contradiction_rules, matches, read_list
from ontomill.kb.reasoner.datatypes import is_ill_formed, spellings, value_of
from ontomill.kb.reasoner.graphs import StoredGraph
from ontomill.kb.sparql.sparql import select
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import SAME_AS, TYPE, Term, Triple, is_literal, named, text_of, to_term

_MESSAGES = {
    "eq-diff1": "is said to differ from itself, or from something that it is the same as",
    "eq-diff2": "is the same as something that it is said to differ from",
    "prp-irp": "is related to itself by an irreflexive property",
    "prp-asyp": "is related both ways by an asymmetric property",
    "prp-pdw": "has one value for two disjoint properties",
    "prp-adp": "has one value for two disjoint properties",
    "prp-npa1": "has a value that is denied",
    "prp-npa2": "has a value that is denied",
    "cls-nothing2": "is in a class that can have no members",
    "cls-com": "is in a class and in its complement",
    "cls-maxc1": "has a value where none is allowed",
    "cls-maxqc1": "has a value where none is allowed",
    "cax-dw": "is in two disjoint classes",
    "cax-adc": "is in two disjoint classes",
    "dt-diff": "has two values where one is allowed",
    "dt-not-type": "has a value outside the required datatype",
    "ill-formed": "has a value that is not valid for its own datatype",
}
_CALENDAR_SPACES = {"gYear", "gYearMonth", "date", "moment"}

_Contradiction = tuple[str, tuple[Triple, ...], tuple[Triple, ...]]  # rule, premises, axioms


@dataclass(frozen=True)
class Violation:
    """Statements that cannot all be true."""

    rule: str  # its name in the OWL 2 RL rule tables
    message: str
    premises: tuple[Proof, ...]
    axioms: tuple[Proof, ...]


@dataclass(frozen=True)
class Conflict:
    """Stated values of an `om:singleValued` property, each of which disagrees with another."""

    subject: Item
    predicate: Item
    values: tuple[Proof, ...]


def violations(store: Store, max_sources: int | None = None) -> list[Violation]:
    prover = Prover(store, max_sources)
    distinct: dict[frozenset[Triple], _Contradiction] = {}
    for contradiction in sorted(_contradictions(store)):
        distinct.setdefault(frozenset(contradiction[1]), contradiction)
    return [
        Violation(
            rule,
            f"{item(store, premises[0][0]).label} {_MESSAGES[rule]}",
            tuple(map(prover.plain_proof, dict.fromkeys(premises))),
            prover.axiom_proofs(axioms),
        )
        for rule, premises, axioms in distinct.values()
    ]


def _contradictions(store: Store) -> Iterator[_Contradiction]:
    graph = StoredGraph(store.oxigraph)
    for rule in contradiction_rules(graph):
        yield from ((rule.name, premises, rule.axioms) for premises in rule.premises(graph))
    yield from _not_all_different(store, graph)
    typed = "isLiteral(?o) && DATATYPE(?o) != xsd:string && DATATYPE(?o) != rdf:langString"
    for subject, predicate, value in select(store, f"SELECT ?s ?p ?o {{ ?s ?p ?o FILTER({typed}) }}"):
        triple = str(subject), str(predicate), to_term(value)
        if is_ill_formed(triple[2]) and store.is_stated(triple):
            yield "ill-formed", (triple,), ()


def _not_all_different(store: Store, graph: StoredGraph) -> Iterator[_Contradiction]:
    """eq-diff2 and eq-diff3, without a rule for every pair of members."""
    for listing in ("owl:members", "owl:distinctMembers"):
        for bindings, axioms in matches(f"?n a owl:AllDifferent . ?n {listing} ?list", graph):
            earlier: dict[Term, Triple] = {}
            for cell in read_list(bindings["?list"], graph)[1][::2]:
                member = cell[2]
                equalities = sorted(store.match((member, SAME_AS, None)))
                if member in earlier:
                    yield "eq-diff2", tuple(equalities[:1]) or (cell,), axioms
                yield from (("eq-diff2", (same,), axioms) for same in equalities if same[2] in earlier)
                earlier[member] = cell


def conflicts(store: Store, max_sources: int | None = None) -> list[Conflict]:
    """Leeds and England do not conflict, nor do 1970 and 1970-05-02."""
    prover = Prover(store, max_sources)
    containing = {SAME_AS, *store.subjects(TYPE, named("owl:TransitiveProperty"))}
    found = []
    for predicate in sorted(store.subjects(named("om:singleValued"), f'"true"^^{named("xsd:boolean")}')):
        for subject, stated in sorted(_stated_values(store, predicate).items()):
            pairs = (pair for pair in combinations(stated, 2) if not _agree(store, pair[0][2], pair[1][2], containing))
            if disagreeing := sorted({triple for pair in pairs for triple in pair}):
                proofs = tuple(map(prover.plain_proof, disagreeing))
                found.append(Conflict(item(store, subject), item(store, predicate), proofs))
    return found


def _stated_values(store: Store, predicate: Term) -> dict[Term, list[Triple]]:
    """By subject. Subjects that are the same count as one."""
    by_subject = defaultdict(list)
    for narrower in {predicate, *store.subjects(named("rdfs:subPropertyOf"), predicate)}:
        for triple in filter(store.is_stated, store.match((None, narrower, None))):
            by_subject[min([triple[0], *store.objects(triple[0], SAME_AS)])].append(triple)
    return by_subject


def _agree(store: Store, first: Term, second: Term, containing: set[Term]) -> bool:
    if not (is_literal(first) and is_literal(second)):
        links = ((first, None, second), (second, None, first))
        return first == second or any(triple[1] in containing for link in links for triple in store.match(link))
    if all((value := value_of(term)) and value.space in _CALENDAR_SPACES for term in (first, second)):
        coarse, fine = sorted((text_of(first), text_of(second)), key=len)
        return fine.startswith(coarse) or value_of(first) == value_of(second)
    return second in spellings(first)


def ill_typed(store: Store) -> list[Claim]:
    """Facts that were held back because they contradict a domain or a range."""
    records = store.subjects_in_graphs(named("ev:status"), '"ill-typed"')
    return [read_claim(store, record, graph) for record, graph in sorted(records, key=lambda pair: pair[::-1])]
