"""Proofs and their sources as indented text."""

from collections.abc import Iterable, Iterator, Mapping

from ontomill.kb.proofs.decisions import Decision
from ontomill.kb.proofs.explanation import Proof
from ontomill.kb.proofs.sources import Source
from ontomill.kb.query.names import Item, Statement
from ontomill.kb.sparql.results import one_line
from ontomill.model.vocabulary import ONTOLOGY_GRAPH, abbreviate

_Tree = tuple[str, list["_Tree"]]


class Printer:
    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._prefixes = dict(prefixes)
        self._expanded: set[int] = set()

    def statement(self, statement: Statement) -> str:
        return one_line("  ".join(map(self._name, (statement.subject, statement.predicate, statement.object))))

    def _name(self, item: Item) -> str:
        if item.iri is None:
            return f'"{item.label}"' if item.term.startswith('"') else item.label
        short = abbreviate(item.iri, self._prefixes)
        return item.label if short == item.iri else short

    def proof(self, proof: Proof) -> str:
        self._expanded.clear()
        return _drawn(self._tree(proof))

    def finding(self, heading: str, premises: Iterable[Proof], axioms: Iterable[Proof] = ()) -> str:
        self._expanded.clear()
        return _drawn((heading, self._branches(premises, axioms)))

    def sources(self, heading: str, sources: Iterable[Source]) -> str:
        return _drawn((heading, list(map(_source_tree, sources))))

    def decision(self, decision: Decision) -> str:
        return _drawn(_decision_tree(decision))

    def _branches(self, premises: Iterable[Proof], axioms: Iterable[Proof]) -> list[_Tree]:
        return [*map(self._tree, premises), *(self._tree(axiom, "axiom: ") for axiom in axioms)]

    def _tree(self, proof: Proof, role: str = "") -> _Tree:
        heading = role + self.statement(proof.statement)
        if not proof.derivations and {source.graph for source in proof.sources} == {ONTOLOGY_GRAPH}:
            return heading, []
        if id(proof) in self._expanded:
            return f"{heading}  (as above)", []
        self._expanded.add(id(proof))
        if proof.source_count > 1:
            heading += f"  ({proof.source_count} sources, {proof.independent_count} independent)"
        branches = list(map(_source_tree, proof.sources))
        branches += map(_decision_tree, proof.decisions)
        for derivation in proof.derivations:
            branches.append((f"follows by {derivation.rule}", self._branches(derivation.premises, derivation.axioms)))
        return heading, branches


def _decision_tree(decision: Decision) -> _Tree:
    return f"{decision.verb}: {decision.summary}", list(map(_source_tree, decision.sources))


def _source_tree(source: Source) -> _Tree:
    if source.basis == "gazetteer":
        return "stated by a gazetteer", []
    verb = source.status if source.status != "asserted" else "mentioned" if source.basis == "mention" else "stated"
    notes = {
        "page": source.page,
        "field": source.field,
        "wrapper": source.wrapper,
        "rule": source.rule,
        "confidence": source.confidence,
        "because": source.reason,
        "a near-copy of": source.copy_of,
    }
    details = ", ".join(f"{name} {note}" for name, note in notes.items() if note is not None)
    quotation = " ".join((source.text or "").split())
    heading = f"{verb} in {source.url or source.graph}" + (f"  ({details})" if details else "")
    return heading, [(f'"{quotation}"', [])] if quotation else []


def _drawn(tree: _Tree) -> str:
    return "\n".join(_lines(tree))


def _lines(tree: _Tree) -> Iterator[str]:
    heading, branches = tree
    yield one_line(heading)
    for number, branch in enumerate(branches, 1):
        joint, trunk = ("└─ ", "   ") if number == len(branches) else ("├─ ", "│  ")
        yield from ((trunk if depth else joint) + line for depth, line in enumerate(_lines(branch)))
